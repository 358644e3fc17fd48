"""The errors that are meant for the user's eyes."""


class ReadlistError(Exception):
    """Something could not be done, and nothing changed. The message says why."""


class CancelledError(ReadlistError):
    def __init__(self) -> None:
        super().__init__("Cancelled; nothing changed.")


def cause(error: OSError) -> str:
    """The system's reason, fit to follow a colon."""
    reason = error.strerror or str(error)
    return reason[:1].lower() + reason[1:]
