"""Pure functions over text: markup, words, names and headlines."""
