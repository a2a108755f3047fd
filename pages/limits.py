"""What can be learned on top of SIF, and where does it fail?"""

from sif_ui import shell
from sif_ui.features.limits import failures, heads, params
from sif_ui.widgets import notices, parts

ws = shell.ensure()
notices.header("Where does SIF fail, and what can be learned on top of it?", ws)

SECTIONS = {
    "order": ("Word order", failures.order),
    "negation": ("Negation", failures.negation),
    "antonyms": ("Antonyms", failures.antonyms),
    "heads": ("Learning on top (Table 2)", heads.table_2),
}
view = parts.views(params.VIEW, {code: name for code, (name, _) in SECTIONS.items()})
SECTIONS[view][1](ws)
