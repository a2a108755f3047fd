"""Subtitles, chats and logs. Their times and senders become columns, so that they are not words."""

import html
import re

from sif_core.readers.tables.table import Batch, Table
from sif_core.readers.text import TextFile

_CUE = re.compile(r"(\d+:)?\d\d?:\d\d[.,]\d+ *--> *\d")
_BYTES_PER_CHARACTER = 20  # in pysubs2's events
_DATE = r"\d{1,4}([-/.])\d\d?\2\d{1,4}"
_TIME = r"\d\d?[:.]\d\d(?::\d\d)?(?:[.,]\d+)?(?:\s?[AaPp]\.?\s?[Mm]\b\.?)?(?:Z|[-+]\d\d:?\d\d)?"
_STAMP = re.compile(
    rf"\W{{0,2}}({_DATE}(?:[,T ]+{_TIME})?|(?=\d\d?:){_TIME})[\])]?(?:\s+[-–|]|:)?\s+"
)
_SENDER = re.compile(r"(?:<([^>]{1,40})>|([^:]{1,40}):)(?:\s+|$)")
# What WhatsApp writes in place of a picture or a file: "<Media omitted>", in any language.
_PLACEHOLDER = re.compile(r"<[^<>]*>|\u200e.*")


def is_subtitles(lines: list[str]) -> bool:
    return any(map(_CUE.match, lines[:2])) or "".join(lines[:1]).startswith("WEBVTT")


def subtitle_batch(text: TextFile) -> Batch:
    """Return a row for each cue of a SubRip or WebVTT file."""
    import pysubs2

    document = text.whole(_BYTES_PER_CHARACTER)
    with text.file.parsing(pysubs2.Pysubs2Error):
        cues = pysubs2.SSAFile.from_string(document, "vtt" if document[:6] == "WEBVTT" else "srt")
    # After a blank line comes a WebVTT note or the next cue's name, which pysubs2 leaves in.
    texts = (html.unescape(cue.plaintext.partition("\n\n")[0]) for cue in cues)
    return range(1, len(cues) + 1), {
        "text": [" ".join(each.split()) for each in texts],
        "start time": [pysubs2.time.ms_to_str(cue.start, fractions=True) for cue in cues],
        "end time": [pysubs2.time.ms_to_str(cue.end, fractions=True) for cue in cues],
    }


def split_chat(table: Table) -> None:
    """Split a lone column in which most lines start with a date or a time."""
    (lines,) = table.cells.values()
    stamps = [found for found in map(_STAMP.match, lines[:200]) if found]
    has_senders = 2 * sum(bool(_SENDER.match(s.string, s.end())) for s in stamps) > len(stamps)
    # A chat's message may have many lines, of which only the first has a date.
    if len(stamps) < max(2, (0.25 if has_senders else 0.6) * len(lines[:200])):
        return
    times, senders, messages, numbers = [], [], list[list[str]](), []
    for number, line in zip(table.row_numbers, lines, strict=True):
        stamp = _STAMP.match(line)
        if has_senders and messages and not stamp:
            messages[-1].append(line)
            continue
        message = line[stamp.end() :] if stamp else line
        sender = _SENDER.match(message) if has_senders else None
        message = message[sender.end() :] if sender else message
        times.append(stamp[1] if stamp else "")
        senders.append((sender[1] or sender[2]).strip() if sender else "")
        messages.append(["" if _PLACEHOLDER.fullmatch(message) else message])
        numbers.append(number)
    table.cells = {"text": [" ".join(message).strip() for message in messages], "time": times}
    table.cells |= {"sender": senders} if has_senders else {}
    table.row_numbers, table.plain, table.header = numbers, False, None
    what = "dates and senders" if has_senders else "dates"
    table.notes.append(f"The {what} at the start of the lines were put in their own columns.")
