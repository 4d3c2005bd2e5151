"""The settings and keys of `ronda serve`."""
