"""The error of a command."""


class UsageError(Exception):
    """A bad setting or argument, told to the person at the terminal in one line."""
