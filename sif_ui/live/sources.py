"""The files in `web/`, joined for a browser. There is no build step."""

import re
from functools import cache
from pathlib import Path

WEB = Path(__file__).with_name("web")
_IMPORT = re.compile(r'^import .* from "\./(.*)";\n', re.MULTILINE)


def text(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


@cache
def script(entry: str) -> str:
    """A module after all that it imports, as one module. Their top-level names must all differ."""
    bodies: dict[str, str] = {}

    def add(name: str) -> None:
        source = text(name)
        for imported in _IMPORT.findall(source):
            if imported not in bodies:
                add(imported)
        bodies[name] = re.sub(r"(?m)^export (?!default)", "", _IMPORT.sub("", source))

    add(entry)
    return "\n".join(f"// {name}\n{body}" for name, body in bodies.items())
