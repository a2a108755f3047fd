"""The pinned result, which Common component shows beside the current one.

The tab keeps the result itself, so it stays as it was whatever is chosen or uploaded next. The
address holds its settings as a query, from which a link makes it again.
"""

from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from sif_core.base.errors import SIFError
from sif_core.base.inputs import derived_input
from sif_core.pipeline.result import Result
from sif_ui.state import budget, models, searches, sources
from sif_ui.state import settings as s
from sif_ui.state.cache import weight
from sif_ui.state.choose import absent_choices, current_result
from sif_ui.state.params import Param
from sif_ui.state.visitor import EMBEDDINGS, UPLOAD, Pin, Visitor, acting_as, visitor

OWN_DATA = "yours"  # the code of a result that no link can make again
_SETTINGS: tuple[Param[Any], ...] = (
    *(s.SENTENCES, s.TEXT, s.VECTORS, s.LAYER, s.PROMPT, s.FREQUENCIES),
    *(s.A, s.WEIGHTING, s.COMPONENTS, s.REMOVAL, s.C0_FROM),
)


def pin() -> None:
    result = _for_the_pin()
    changed = {p.name: p.in_address() for p in _SETTINGS if p.get() != p.default}
    query = {"sentences": result.inputs.sentences.code} | {k: v for k, v in changed.items() if v}
    lacks_text = query["sentences"] == s.TYPED and "text" not in query
    code = OWN_DATA if lacks_text or sources.uses_upload(result) else urlencode(query)
    search = None if result.source.encodes_text else searches.of(result.corpus)
    files = _files_of(result) | {each.file.id for each in (search.files.values() if search else ())}
    visitor().pin = Pin(code, result, files, search)
    s.PIN.set(code)


def unpin() -> None:
    visitor().pin = None
    s.PIN.reset()


def unpin_if_removed() -> None:
    """A file that the visitor has removed must not live on in the pin."""
    me = visitor()
    if me.pin and not me.pin.files <= {upload.file.id for upload in me.uploads.values()}:
        unpin()


def pinned() -> Result | None:
    """It raises `Pending` while its model runs, and SIFError if a link's cannot be made here."""
    me, code = visitor(), s.PIN.get()
    if not code:
        return None
    if me.pin is None or me.pin.code != code:
        me.pin = Pin(code, _from_link(code))
    result = replace(me.pin.result, store=me.cache)  # A duplicated tab has its own cache.
    if result.inputs.encoding is None:  # Keep it, so that no cache can make the model run again.
        result = result.with_inputs(encoding=derived_input(result.inputs.sentences, result.encoded))
        me.pin = replace(me.pin, result=result)
        budget.count(me.pin, weight(result.encoded))
    return result


def _for_the_pin() -> Result:
    result = s.switched_on(current_result())
    if isinstance(result.source, models.InBackground):
        result.source.role = "pinned"
    return result


def _files_of(result: Result) -> frozenset[object]:
    me, inputs = visitor(), result.inputs
    used = {
        inputs.sentences.code: True,
        me.embedded_sentences: inputs.sentences.code == EMBEDDINGS,
        "vectors": inputs.source.code == UPLOAD,
        "counts": inputs.frequencies.code == UPLOAD,
        "fit": inputs.saved is not None,
    }
    return frozenset(upload.file.id for code, upload in me.uploads.items() if used.get(code))


def _from_link(code: str) -> Result:
    if code == OWN_DATA:
        raise SIFError("The pinned result was made from someone's own data, which no link brings.")
    query = dict(parse_qsl(code))
    try:
        values = {
            (p.page, p.name): p.parse(query.pop(p.name)) for p in _SETTINGS if p.name in query
        }
    except (ValueError, IndexError, OverflowError):
        values = {}
    if query or not values:
        raise SIFError("This link's pinned result could not be read.")
    with acting_as(Visitor(values=values, cache=visitor().cache)):
        if absent := absent_choices():
            raise SIFError(
                f"This link's pinned result needs {' and '.join(absent)} not found here."
            )
        return _for_the_pin()
