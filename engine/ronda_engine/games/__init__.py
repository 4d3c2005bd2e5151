"""One module or folder per game. Games do not know each other."""
