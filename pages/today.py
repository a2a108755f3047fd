"""Does SIF still matter?"""

from sif_ui import shell
from sif_ui.features.today import params, rerun, views
from sif_ui.widgets import page
from sif_ui.widgets.page import View
from sif_ui.widgets.sidebar import EVERY, Controls

result = shell.ensure()

STORED = Controls().disable("The figures on this page were made beforehand.", *EVERY)
# The stored embeddings can be put through any removal.
acting = ("removal",) if result.settings.remover.every_direction else ("removal", "components")
REMOVING = Controls(live=acting).disable(
    "The embeddings here were made beforehand, so only the removal can be changed.",
    *(name for name in EVERY if name not in ("removal", "components")),
)

VIEWS = {
    "sentences": View("The same sentences", views.sentences, STORED, caption=views.caption),
    "c0": View("Their c₀", views.common_components, REMOVING, caption=views.c0_caption),
    "steps": View("Should you remove c₀?", views.steps, STORED, caption=views.caption),
    "cost": View("Accuracy and cost", views.cost, STORED, caption=views.caption),
}
page.show("Does SIF still matter?", result, params.VIEW, VIEWS)
rerun.offer()
