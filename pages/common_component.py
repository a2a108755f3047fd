"""What is c₀, and can I trust it?"""

from dataclasses import replace

import streamlit as st

from sif_ui import shell
from sif_ui.features.common_component import corpora, helps, params, pinned, size, what
from sif_ui.state import settings
from sif_ui.widgets import downloads, page
from sif_ui.widgets.page import View
from sif_ui.widgets.sidebar import REMOVAL, Controls
from sif_ui.widgets.words import no_c0

result = settings.switched_on(shell.ensure())

BOTH_SIDES = Controls().disable("This view shows both before and after removal.", "remove")
BEFORE = Controls(live=("frequencies",)).disable(
    "This view looks at c₀ before anything is removed.", "remove", "removal", "components"
)
VIEWS = {
    "words": View("What is it?", what.view, BEFORE),
    "size": View("Size and trust", size.view, BOTH_SIDES),
    "corpora": View(
        "Syntax or topic?",
        corpora.view,
        Controls(live=BEFORE.live).disable("Each group has its own c₀ here.", *REMOVAL),
        caption=corpora.caption,
    ),
    "changes": View(
        "Does it help?", helps.view, replace(BOTH_SIDES, live=helps.live_controls(result))
    ),
}
if not result.fit.c0.any():
    VIEWS = {code: View(view.label, lambda _: no_c0()) for code, view in VIEWS.items()}


def beside_the_views() -> None:
    st.space("stretch")
    with st.container(horizontal=True, width="content", gap="xsmall"):
        if params.VIEW.get() == "words" and result.fit.c0.any():
            what.component_menu(result)
        pinned.control()


page.show("What is c₀, and can I trust it?", result, params.VIEW, VIEWS, beside_the_views)
downloads.invite_to_glove(result)
