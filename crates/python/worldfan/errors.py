"""What a call raises, and warns with. Each has the command's message."""


class Error(Exception):
    """Any failure of worldfan's."""


class InputError(Error, ValueError):
    """Bad input, for which the command exits with 2."""


class JobError(Error, RuntimeError):
    """A failed check, a damaged run or a failure of the system: the command's exit code 1."""


class InternalError(Error, RuntimeError):
    """A bug in worldfan."""


class WorldfanWarning(UserWarning):
    """What a user should know of how a call was taken. A result keeps them as its `notices`."""
