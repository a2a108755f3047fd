"""Where does SIF fail, and what does better?"""

from sif_ui import shell
from sif_ui.features.limits import failures, heads, params, studies
from sif_ui.widgets import page
from sif_ui.widgets.page import View

result = shell.ensure()
VIEWS = {
    "order": View("Word order", failures.order, needs_words=True),
    "negation": View(
        "Negation",
        failures.negation,
        failures.negation_controls(result),
        True,
        failures.negation_caption,
    ),
    "antonyms": View(
        "Antonyms", failures.antonyms, failures.WORD_CONTROLS, True, failures.word_caption
    ),
    "rivals": View("Rivals (Table 2)", studies.table_2, studies.CONTROLS, caption=studies.caption),
    "heads": View("Train one", heads.train_one, heads.controls(), True, heads.caption),
}
page.show("Where does SIF fail, and what does better?", result, params.VIEW, VIEWS)
