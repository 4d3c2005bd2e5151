"""One module for each subcommand of `ronda`."""
