"""The one kind of error that a person is meant to read."""


class UserError(Exception):
    """Bad usage, settings or input. The message names the cause and the fix."""
