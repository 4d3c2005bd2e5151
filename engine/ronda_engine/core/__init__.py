"""What every game is built from. It imports no game, though its enums list the reasons of all."""
