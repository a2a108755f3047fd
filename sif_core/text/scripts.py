"""The scripts that are written without spaces between words."""

import regex

SCRIPTS = {  # kana before Han, because Japanese uses both
    "ja": r"\p{Hiragana}\p{Katakana}",
    "ko": r"\p{Hangul}",  # it has spaces, but not before its particles
    "zh": r"\p{Han}",
    "th": r"\p{Thai}",
    "lo": r"\p{Lao}",
    "km": r"\p{Khmer}",
    "my": r"\p{Myanmar}",
}
PATTERNS = {code: regex.compile(f"[{letters}]") for code, letters in SCRIPTS.items()}
LETTERS = "".join(SCRIPTS.values()) + "ーｰ〆"
UNSPACED = regex.compile(f"[{LETTERS}]")


def script_language(text: str) -> str | None:
    """The language of the first of these scripts that the text uses, if any."""
    return next((code for code, script in PATTERNS.items() if script.search(text)), None)
