"""What is c₀, and can I trust it?"""

from sif_ui import shell
from sif_ui.features.common_component import component, investigation, params
from sif_ui.widgets import downloads, notices, parts, words

ws = shell.ensure()
notices.header("What is c₀, and can I trust it?", ws)

SECTIONS = {
    "words": ("Its words", component.words),
    "size": ("How large is it?", component.size),
    "trust": ("Can I trust it?", investigation.trust),
    "identity": ("What is it?", component.identity),
    "corpora": ("Syntax or topic?", investigation.corpora),
    "changes": ("What did removal change?", investigation.changes),
}
view = parts.views(params.VIEW, {code: name for code, (name, _) in SECTIONS.items()})

if ws.fit().c0.any():
    SECTIONS[view][1](ws)
else:
    words.no_c0()

downloads.invite_to_glove(ws)
