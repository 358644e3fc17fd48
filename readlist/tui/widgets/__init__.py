"""The parts of the screens. Text from papers and users reaches them as `Content`, never markup."""
