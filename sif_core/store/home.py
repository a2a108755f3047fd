"""Where downloads and added vectors are kept, and whether downloads are allowed."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The folder named by SIF_HOME, or the system's place for an application's data."""
    moved = os.environ.get("SIF_HOME")
    return Path(moved).expanduser() if moved else user_data_path("sif-explorer", appauthor=False)


def offline() -> bool:
    return is_set("SIF_OFFLINE")


def is_set(variable: str) -> bool:
    return os.environ.get(variable, "").strip().lower() not in ("", "0", "false", "no", "off")
