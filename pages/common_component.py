"""What is c₀, and can I trust it?"""

from sif_ui import shell
from sif_ui.features.common_component import component, investigation, params
from sif_ui.widgets import downloads, page, words
from sif_ui.widgets.page import View

result = shell.ensure()
VIEWS = {
    "words": View("Its words", component.words, needs_words=True),
    "size": View("How large is it?", component.size),
    "trust": View("Can I trust it?", investigation.trust),
    "identity": View("What is it?", component.identity, needs_words=True),
    "corpora": View("Syntax or topic?", investigation.corpora, needs_words=True),
    "changes": View("What did removal change?", investigation.changes),
}
if not result.fit.c0.any():
    VIEWS = {code: View(view.label, lambda _: words.no_c0()) for code, view in VIEWS.items()}
page.show("What is c₀, and can I trust it?", result, params.VIEW, VIEWS)
downloads.invite_to_glove(result)
