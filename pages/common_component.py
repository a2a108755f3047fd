"""What is c₀, and can I trust it?"""

from dataclasses import replace

from sif_ui import shell
from sif_ui.features.common_component import component, corpora, helps, params
from sif_ui.state import settings
from sif_ui.widgets import downloads, page, words
from sif_ui.widgets.page import View
from sif_ui.widgets.sidebar import Controls

result = settings.switched_on(shell.ensure())

BOTH_SIDES = Controls().disable("This view shows both before and after removal.", "remove")
BEFORE = Controls(live=("frequencies",)).disable(
    "This view looks at c₀ before anything is removed.", "remove", "removal", "components"
)
VIEWS = {
    "words": View("Its words", component.words, BEFORE),
    "size": View("How large is it?", component.size, BOTH_SIDES),
    "trust": View("Can I trust it?", component.steadiness, replace(BEFORE, live=())),
    "identity": View("What is it?", component.identity, BEFORE),
    "corpora": View(
        "Syntax or topic?",
        corpora.view,
        BEFORE.disable("Here each group of sentences has its own c₀.", "c0_from"),
        caption=corpora.caption,
    ),
    "changes": View(
        "Does it help?", helps.view, replace(BOTH_SIDES, live=helps.live_controls(result))
    ),
}
if not result.fit.c0.any():
    VIEWS = {code: View(view.label, lambda _: words.no_c0()) for code, view in VIEWS.items()}
page.show("What is c₀, and can I trust it?", result, params.VIEW, VIEWS)
downloads.invite_to_glove(result)
