"""What every game is built from. Nothing here knows any game."""
