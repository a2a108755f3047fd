"""What happens at each step, and why these formulas?"""

from sif_ui import shell
from sif_ui.features.how_it_works import params, talk, view

result = shell.ensure()
if params.TALK.get():
    talk.open_it()
else:
    view.show(result)
