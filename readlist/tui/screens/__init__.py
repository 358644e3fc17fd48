"""The screens that fill the terminal, as against the dialogs."""
