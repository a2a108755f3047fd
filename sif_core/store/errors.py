"""The error of a failed download."""


class DownloadError(Exception):
    """It is not a SIFError, so that no reader mistakes it for a fault in the file being read."""
