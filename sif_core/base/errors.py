"""The one error that means "your input, not our bug"."""


class SIFError(ValueError):
    """Bad input. The message is one line of plain text that names the cause and the remedy."""
