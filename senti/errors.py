class SentiError(Exception):
    """A fault that the user can mend. Commands and jobs show its message without a traceback."""


class Stopped(SentiError):
    """Training was asked to stop, and has saved the checkpoint that it will go on from."""
