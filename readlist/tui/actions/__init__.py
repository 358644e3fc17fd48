"""What the keys do. Each action is a coroutine of the main screen, named in `keymap`."""
