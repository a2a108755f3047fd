"""What happens at each step, and why these formulas?"""

from sif_ui import shell
from sif_ui.features.how_it_works import view

view.show(shell.ensure())
