"""What about my sentences, my embeddings, my vectors, my counts?"""

from sif_ui import shell
from sif_ui.features.your_data import exporting, params, views
from sif_ui.state.visitor import visitor
from sif_ui.widgets import page, parts, sidebar

LOADING = sidebar.Controls(live=("frequencies",)).disable(
    "Loading a file does not use the weights or removal.", "a", "weighting", *sidebar.REMOVAL
)
NOTHING_LOADED = sidebar.Controls().disable("They apply once a file is loaded.", *sidebar.EVERY)
LOADING_VIEWS = {
    "sentences": views.sentences,
    "embeddings": views.embeddings,
    "vectors": views.vectors,
}
BUTTONS = {
    "sentences": "Load a file",
    "vectors": "Word vectors and counts",
    "export": "Export results",
    "fit": "Save or load a fit",
}

result = shell.ensure()
view, title = params.VIEW.get(), "What about my own data?"
# The files stay within reach even where the settings give no numbers: one may be the cause.
if view in LOADING_VIEWS:
    is_empty = view != "vectors" and not visitor().uploads
    page.begin(title, result, NOTHING_LOADED if is_empty else LOADING, caption=None)
    parts.views(params.VIEW, BUTTONS, shown="sentences" if view == "embeddings" else None)
    LOADING_VIEWS[view](result)
else:
    ready = page.begin(title, result)
    parts.views(params.VIEW, BUTTONS)
    if view == "fit":
        views.fit(result, ready)
    elif ready:
        exporting.results(result)
