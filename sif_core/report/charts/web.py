"""The styles and the script that charts need in a web page, whether the app or a report."""

from pathlib import Path

_FOLDER = Path(__file__).parent
STYLES = "".join(path.read_text("utf-8") for path in sorted(_FOLDER.glob("*.css")))
SCRIPT = (_FOLDER / "for_paper.js").read_text("utf-8")
