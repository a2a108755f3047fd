"""Which character encoding a file uses: UTF-16 or UTF-32, damaged UTF-8, or a legacy code page."""

import codecs
import re

import regex

from sif_core.errors import SIFError

# Python's name → the usual name, with what it is used for.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252 (Western European)",
    "mac-roman": "Mac Roman (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "iso8859-2": "ISO-8859-2 (Central European)",
    "cp1257": "Windows-1257 (Baltic)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "koi8-r": "KOI8-R (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp874": "Windows-874 (Thai)",
    "cp1258": "Windows-1258 (Vietnamese)",
    "gb18030": "GBK or GB18030 (Chinese)",
    "big5hkscs": "Big5 (Chinese)",
    "cp932": "Shift JIS (Japanese)",
    "euc_jis_2004": "EUC-JP (Japanese)",
    "cp949": "EUC-KR (Korean)",
}
# On a few accents the detector's scores are noise, so the commonest code page gets a head start.
_HEAD_START = {"cp1252": 0.04}
# Nor can it tell related code pages apart on a few lines, so one that spells real words gains this.
_REAL_WORDS = 0.2
# What a wrong code page makes of accents and apostrophes: "cafŽ", "donÕt", "by³a", "cafι".
_MISREAD = regex.compile(
    r"\p{Ll}[\p{Lu}--A-Z]|\pL[[\pS\p{No}\p{Lm}¡¿§¶†‡‰‹›]--[\0-\x7f´ーๆ々]]\p{Ll}|[\ufffd\x80-\x9f]"
    r"|[a-z][\p{Greek}\p{Cyrillic}\p{Hebrew}\p{Arabic}\p{Thai}]|[a-z]\p{Han}[a-z ]",
    regex.V1,
)


def check_encoding(name: str) -> str:
    """Return Python's name for an encoding that the user gave."""
    try:
        b"a".decode(name, "replace")  # base64 and the like are codecs, but not of text
        return codecs.lookup(name).name
    except (LookupError, ValueError) as error:
        raise SIFError(
            f"{name!r:.40} is not an encoding; give one such as utf-8, cp1252 or gb18030."
        ) from error


def wide_encoding(head: bytes) -> str | None:
    """Detect UTF-16 or UTF-32, by its mark or by the zero byte in each Latin letter and space."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(len(head) / 20, 10 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def is_mostly_utf8(sample: bytes) -> bool:
    text = sample.decode(errors="replace")
    damaged = text.count("\ufffd")
    return len(re.findall(r"[^\0-\x7f]", text)) - damaged > 2 * damaged


def guess_code_page(sample: bytes) -> tuple[str, str]:
    """Return the likeliest legacy encoding, and a note that shows how it reads."""
    import chardet

    # Links, ids and lines of plain ASCII say nothing about the encoding.
    lines = b"\n".join(line for line in sample.splitlines() if not line.isascii())
    sample = re.sub(rb"https?://[!-~]+", b"", lines)
    legacy = [name for name in ENCODINGS if not name.startswith("utf")]
    found = chardet.detect_all(
        sample, True, include_encodings=legacy, compat_names=False, empty_input_encoding="cp1252"
    )
    scores = {codecs.lookup(f["encoding"] or "ascii").name: f["confidence"] for f in found}

    def rank(name: str) -> tuple[float, float]:
        text = sample[:50_000].decode(name, "replace")
        misread = len(_MISREAD.findall(text)) / max(1, len(re.findall(r"[^\0-\x7f]", text)))
        bonus = _HEAD_START.get(name, 0)
        return -round(misread, 1), scores.get(name, 0) + bonus

    best = max(legacy, key=rank)
    example = re.search(r"\S{0,15}[^\0-\x7f].{0,20}", sample[:50_000].decode(best, "replace"))
    reads = f", which gives {example[0].strip()!r}" if example else ""
    return best, f"The file is not UTF-8 and was read as {ENCODINGS[best]}{reads}."
