"""Where does SIF fail, and what does better?"""

from sif_ui import shell
from sif_ui.features.limits import failures, heads, params, remedies, rivals
from sif_ui.widgets import page
from sif_ui.widgets.page import View

result = shell.ensure()
VIEWS = {
    "order": View("Word order", failures.order, needs_words=True, caption=failures.order_caption),
    "negation": View(
        "Negation", failures.negation, failures.NEGATION_CONTROLS, True, failures.negation_caption
    ),
    "antonyms": View(
        "Antonyms", failures.antonyms, failures.WORD_CONTROLS, True, failures.word_caption
    ),
    "learned": View("Learned weights", remedies.learned, heads.CONTROLS, True, remedies.caption),
    "rivals": View("Rivals (Table 2)", rivals.table_2, rivals.CONTROLS, caption=rivals.caption),
    "heads": View("Train one", heads.train_one, heads.controls(), True, heads.caption),
}
page.show("Where does SIF fail, and what does better?", result, params.VIEW, VIEWS)
