"""The controls of the lesson's figures. In the app, each is a URL parameter too."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Slider:
    start: Any  # an int or a float, as are the others
    low: Any
    high: Any
    step: Any

    @property
    def stops(self) -> list[Any]:
        count = round((self.high - self.low) / self.step) + 1
        return [round(self.low + i * self.step, 2) for i in range(count)]


SLIDERS = {
    "alpha": Slider(0.5, 0.05, 0.95, 0.05),
    "beta": Slider(0.5, 0.0, 0.95, 0.05),
    "direction": Slider(-60, -90, 90, 1),
    "shared": Slider(0.6, 0.0, 2.0, 0.1),
    "length": Slider(15, 2, 100, 1),
    "words": Slider(5, 1, 30, 1),
    "prior": Slider(2, 0, 10, 1),
    "jumps": Slider(0.05, 0.0, 1.0, 0.05),
}
SWITCHES = ("crowded", "centred")
# Each cone, and the two sentences that it starts with. The last sentence stands for a missing one.
PAIRS = {"cone": (0, 0), "opening": (0, 0), "pair": (1, 5)}
