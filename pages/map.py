"""Where do the sentences lie, before and after?"""

from sif_ui import shell
from sif_ui.features.map import view
from sif_ui.widgets import notices, page

result = shell.ensure()
ready = page.begin("Where do the sentences lie, before and after?", result, view.controls(result))
view.choose(result)
if ready and notices.has_sentences(result):
    view.draw(result)
