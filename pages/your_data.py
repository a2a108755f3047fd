"""What about my sentences, my embeddings, my vectors, my counts?"""

from sif_ui import shell
from sif_ui.features.your_data import exporting, loaded, params, views
from sif_ui.widgets import page, parts, sidebar

UNUSED = "Loading a file does not use this. The other pages do."
LOADING = sidebar.Controls(live=("frequencies",)).disable(
    UNUSED, "a", "weighting", *sidebar.REMOVAL
)
PAIRS = sidebar.Controls().disable(UNUSED, *sidebar.EVERY)


def loading(label: str, draw: page.Caption, controls: sidebar.Controls = LOADING) -> page.View:
    return page.View(label, draw, controls, caption=lambda result: None)


VIEWS = {
    "sentences": loading("Sentences", views.sentences),
    "pairs": loading("Scored pairs", views.pairs, PAIRS),
    "vectors": loading("Word vectors", views.vectors),
    "frequencies": loading("p(w)", views.frequencies),
    "export": page.View("Export results", exporting.results),
    "fit": page.View("Save or load a fit", views.fit),
}

result = shell.ensure()
view = VIEWS[params.VIEW.get()]
# The files stay within reach even where the settings give no numbers: one may be the cause.
ready = page.begin("What about my own data?", result, view.controls, view.caption)
parts.views(params.VIEW, {code: each.label for code, each in VIEWS.items()})
loaded.draw(result)
if ready or view.draw is not exporting.results:
    view.draw(result)
