"""Does SIF still matter?"""

from sif_ui import shell
from sif_ui.features.today import params, rerun, views
from sif_ui.widgets import page
from sif_ui.widgets.page import View
from sif_ui.widgets.sidebar import EVERY, Controls

result = shell.ensure()

STORED = "This view shows figures that were made beforehand."
FIXED = Controls().disable(STORED, *EVERY)
# The stored embeddings can be put through any removal.
acting = ("removal",) if result.settings.remover.every_direction else ("removal", "components")
REMOVING = Controls(live=acting).disable(
    "This view shows stored embeddings, before and after the removal under More settings.",
    *(name for name in EVERY if name not in ("removal", "components")),
)

VIEWS = {
    "sentences": View("The same sentences", views.sentences, FIXED, caption=rerun.caption),
    "c0": View("Their c₀", views.common_components, REMOVING, caption=rerun.caption),
    "steps": View("SIF's two steps", views.steps, FIXED, caption=rerun.caption),
    "cost": View("Accuracy and cost", views.cost, FIXED, caption=rerun.caption),
    "advice": View("Advice", views.advice, FIXED, caption=rerun.caption),
}
page.show("Does SIF still matter?", result, params.VIEW, VIEWS)
rerun.offer()
