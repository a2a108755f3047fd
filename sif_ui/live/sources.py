"""The files in `web/`, joined for a browser. There is no build step."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

WEB = Path(__file__).with_name("web")
LANGUAGES = ("en", "zh")
FIGURE_STYLES = ("board.css", "figures.css", "lesson_figures.css")
_IMPORT = re.compile(r'^import [^;]* from "\./(.*)";\n', re.MULTILINE)


def text(*names: str) -> str:
    return "\n".join((WEB / name).read_text(encoding="utf-8") for name in names)


@cache
def labels(language: str) -> dict[str, Any]:
    """What the figures say, in one of LANGUAGES."""
    return tomllib.loads((WEB.with_name("labels") / f"{language}.toml").read_text(encoding="utf-8"))


@cache
def script(entry: str) -> str:
    """A module and all that it imports, joined into one. Their top-level names must all differ."""
    bodies: dict[str, str] = {}

    def add(name: str) -> None:
        source = text(name)
        for imported in _IMPORT.findall(source):
            if imported not in bodies:
                add(imported)
        bodies[name] = re.sub(r"(?m)^export (?!default)", "", _IMPORT.sub("", source))

    add(entry)
    return "\n".join(f"// {name}\n{body}" for name, body in bodies.items())
