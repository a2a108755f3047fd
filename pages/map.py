"""Where do the sentences lie, before and after?"""

from sif_ui import shell
from sif_ui.features.map import view
from sif_ui.widgets import notices, page

result = shell.ensure()
title = "Where do the sentences lie, before and after?"
ready = page.begin(title, result, view.controls(result), view.caption)
view.choose(result)
if ready and notices.has_sentences(result):
    view.draw(result)
