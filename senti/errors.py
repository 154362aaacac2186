class SentiError(Exception):
    """A fault that the user can mend. Commands and jobs show its message without a traceback."""
