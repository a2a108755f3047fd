"""A large part of a chart, which travels in an element of its own.

Streamlit sends an element again only if it has changed, so a move of `a` sends only the parts that
move. They are bytes, because Streamlit writes any other value as JSON twice on every rerun.
"""

import hashlib
import json
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Attachment:
    id: str  # equal only for equal contents
    message: bytes  # the id, and then the contents as JSON

    @classmethod
    def of(cls, **contents: Any) -> "Attachment":
        written = json.dumps(contents).encode()
        digest = hashlib.sha256(written).hexdigest()
        return cls(digest, digest.encode() + written)
