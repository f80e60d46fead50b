"""The error that the command line shows as one line."""


class UserError(Exception):
    """Something the user can mend. The message names the cause; the exit status is 2."""
