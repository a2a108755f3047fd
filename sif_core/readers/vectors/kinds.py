"""What kind of file this is, told from its first bytes and never from its name."""

import codecs
import re

from sif_core.errors import SIFError
from sif_core.readers.vectors.blocks import FORMATS

HEADER = re.compile(rb"\s*(\d{1,12})[ \t]+(\d{1,9})[ \t\r]*(?:\n|\Z)")

_EXPORT = "in gensim, write it out with save_word2vec_format"
_WRONG_KINDS = {
    rb"\xba\x16\x4f\x2f": "a fastText model (.bin); give the .vec file published beside it",
    rb"\x80[\x02-\x05]|\(dp\d+\n|c[\w.]+\n\w+\n[p(]": f"a pickle, unsafe to open; {_EXPORT}",
    rb"\x93NUMPY": "a NumPy array, which has no words; in Python, use WordVectors(words, matrix)",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|\?xml|html|head|body)(?!>?[ \t]+[-+.\d])": (
        "a web page, perhaps an error page saved by a failed download; download the vectors again"
    ),
    rb"version https://git-lfs": "a Git LFS pointer; fetch the real file with git lfs pull",
    rb"\x1f\x8b|PK\x03\x04": "an archive inside an archive; unpack it and give the file inside",
    rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|(?s:.{257})ustar(\x00|  \x00)": (
        "an archive other than gzip or zip; unpack it and give the file inside"
    ),
    rb'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:': f"JSON; give {FORMATS}",
    rb"%PDF-": f"a PDF document; give {FORMATS}",
}
_ENCODINGS = {
    rb"\xff\xfe\x00\x00|\x00\x00\xfe\xff": "utf-32",
    rb"\xff\xfe|\xfe\xff": "utf-16",
    rb"([^\x00]\x00){2}": "utf-16-le",
    rb"(\x00[^\x00]){2}": "utf-16-be",
}
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SAMPLE_BYTES = 256 * 1024  # two of the widest rows


def refuse_wrong_kind(head: bytes) -> None:
    for signature, kind in _WRONG_KINDS.items():
        if re.match(signature, head[:1024]):
            raise SIFError(f"This is {kind}.")


def wide_encoding(head: bytes) -> str | None:
    """The encoding, if it is UTF-16 or UTF-32."""
    return next((name for start, name in _ENCODINGS.items() if re.match(start, head)), None)


def is_word2vec_binary(head: bytes) -> bool:
    """True for a header followed by what is neither rows of numbers nor any other text."""
    header = HEADER.match(head)
    if not header:
        return False
    body = head[header.end() : header.end() + _SAMPLE_BYTES]
    numbers = min(int(header[2]), 2)
    for line in body.split(b"\n", 3)[:3]:
        fields = line.split()
        if len(fields) > numbers and re.fullmatch(rb"[-+.,\deE]+", b"".join(fields[-numbers:])):
            return False
    try:
        codecs.getincrementaldecoder("utf-8")().decode(body, final=len(body) < _SAMPLE_BYTES)
    except UnicodeDecodeError:
        return True
    return bool(_CONTROL.search(body))
