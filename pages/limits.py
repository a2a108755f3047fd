"""What can be learned on top of SIF, and where does it fail?"""

from sif_ui import shell
from sif_ui.features.limits import failures, heads, params
from sif_ui.widgets import page
from sif_ui.widgets.page import View

result = shell.ensure()
VIEWS = {
    "order": View("Word order", failures.order, needs_words=True),
    "negation": View("Negation", failures.negation, needs_words=True),
    "antonyms": View("Antonyms", failures.antonyms, needs_words=True),
    "heads": View("Learning on top (Table 2)", heads.table_2, needs_words=True),
}
page.show("Where does SIF fail, and what can be learned on top of it?", result, params.VIEW, VIEWS)
