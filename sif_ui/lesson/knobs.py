"""The figures' controls. Each is a URL parameter in the app, so its name and range are public."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Knob:
    default: Any  # True or False makes it a switch
    low: Any = 0
    high: Any = 1
    step: Any = 1


KNOBS = {
    "a": Knob(1e-3),  # In the app, this one is the sidebar's.
    "alpha": Knob(0.5, 0.05, 0.95, 0.05),
    "beta": Knob(0.5, 0.0, 0.95, 0.05),
    "shared": Knob(0.6, 0.0, 2.0, 0.1),
    "length": Knob(15, 2, 100),
    "words": Knob(5, 1, 30),
    "prior": Knob(2, 0, 10),
    "jumps": Knob(0.05, 0.0, 1.0, 0.05),
    "walk": Knob(1, 1, 10**9),
    "crowded": Knob(False),
    "centred": Knob(False),
}
