"""Each game's lines and prompts."""
