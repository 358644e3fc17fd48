"""Opens, upgrades, copies and checks the library's file."""
