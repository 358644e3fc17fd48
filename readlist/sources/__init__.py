"""The network. Nothing here runs unless the user asks, and nothing here sees the library."""
