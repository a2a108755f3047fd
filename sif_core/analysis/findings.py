"""A computed answer in plain text, which the app and the report both print."""

import html
from typing import Literal, NamedTuple


class Finding(NamedTuple):
    headline: str
    detail: str = ""
    tone: Literal["good", "bad", "neutral"] = "neutral"

    def __str__(self) -> str:
        return f"{self.headline} {self.detail}".strip()

    def to_html(self) -> str:
        headline, detail = html.escape(self.headline), html.escape(self.detail)
        return f'<p class="sif-finding {self.tone}"><b>{headline}</b> {detail}</p>'
