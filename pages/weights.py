"""How much does each word count, and why?"""

from sif_ui import shell
from sif_ui.features.weights import view
from sif_ui.widgets import page

result = shell.ensure()
controls = page.for_words(result, view.CONTROLS)
ready = page.begin("How much does each word count, and why?", result, controls)
if ready and page.has_words(result):
    view.draw(result)
