"""The sentences under the charts, from the figures that they describe."""

import math
from collections.abc import Callable, Mapping

from sif_core.wording import counted, scientific, signed
from sif_paper.evaluation import Gap
from sif_paper.sweeps import Curve

UNDEFINED = "The correlation is undefined here: the scores or the cosines never vary."
SLIGHT = 0.5  # points of r × 100


def compared(first: str, second: str, gap: Gap) -> str:
    """Whether the first method beats the second."""
    if math.isnan(gap.points):
        return UNDEFINED
    if gap.too_few:
        return f"{counted(gap.pairs, 'pair')} are too few to tell {first} from {second}."
    if not gap.clear:
        return (
            f"There is **no clear difference** between {first} and {second}: "
            f"{signed(gap.points, 1)} (95% interval {signed(gap.low, 1)} to {signed(gap.high, 1)})."
        )
    low, high = sorted(map(abs, (gap.low, gap.high)))
    verb = "beats" if gap.points > 0 else "**loses to**"
    subject = first if first[:2] == "uS" else first[0].upper() + first[1:]
    return (
        f"{subject} {verb} {second} by **{abs(gap.points):.1f}** points "
        f"(95% interval {low:.1f} to {high:.1f})."
    )


def change(gap: Gap) -> str:
    """What a step does to the score, to follow its name."""
    if not gap.clear:
        return f"**no clear difference** ({signed(gap.points, 1)})"
    return f"a {'gain' if gap.points > 0 else 'loss'} of **{abs(gap.points):.1f}**"


def defined(curve: Curve) -> Curve:
    return {x: r for x, r in curve.items() if not math.isnan(r)}


def best_a(curve: Curve, average: float, gap: Callable[[float, float], Gap]) -> str:
    """`gap(a, other)` compares WR at two values of a."""
    if len(curve := defined(curve)) < 2:
        return UNDEFINED
    best, worst = max(curve, key=curve.__getitem__), min(curve, key=curve.__getitem__)
    span = f"WR scores from {signed(curve[worst], 1)} to {signed(curve[best], 1)}"
    spread = gap(best, worst)
    if spread.too_few:
        return f"{span}, but {counted(spread.pairs, 'pair')} are too few to choose a."
    if curve[best] <= average:
        return f"{span}: **at no a does it beat the plain average**, {signed(average, 1)}."
    if not spread.clear or spread.points < SLIGHT:
        return f"{span}: here **a makes no clear difference**."
    if best in (min(curve), max(curve)):
        side = "smallest" if best == min(curve) else "largest"
        return (
            f"{span}. It is highest at the **{side} a tried**, {scientific(best)}, so no best a "
            "was found: it may lie beyond."
        )
    near = [a for a, r in curve.items() if r > curve[best] - SLIGHT and a != best]
    others = f" ({counted(len(near), 'other value')} within {SLIGHT})" * bool(near)
    return f"{span}, and is best at **a = {scientific(best)}**{others}."


def best_count(curve: Curve, gap: Callable[[float, float], Gap]) -> str:
    """`gap(k, other)` compares two numbers of components."""
    curve = defined(curve)
    if not {0, 1} <= set(curve):
        return UNDEFINED
    first = gap(1, 0)
    if first.too_few:
        return f"{counted(first.pairs, 'pair')} are too few to choose how many to remove."
    best, text = max(curve, key=curve.__getitem__), f"Removing c₀ brings {change(first)}."
    if best == 1 or not gap(best, 1).clear:
        return f"{text} No other number is clearly better than the paper's one."
    if best == 0:
        return f"{text} Here it is best to **remove nothing**."
    if best == max(curve):
        return (
            f"{text} The score is highest at **{best}, the most tried** "
            f"({signed(curve[best], 1)}), so the best may lie beyond."
        )
    return f"{text} The best here is to remove **{best}** ({signed(curve[best], 1)})."


def peaks(curves: Mapping[str, Curve], noun: str) -> str:
    """How the curves' highest points compare. Their names must be safe in Markdown."""
    tops = {name: max(c.values()) for name, curve in curves.items() if (c := defined(curve))}
    if not tops:
        return UNDEFINED
    high, low = max(tops, key=tops.__getitem__), min(tops, key=tops.__getitem__)
    if len(tops) == 1:
        return f"At its highest, WR scores **{signed(tops[high], 1)}** with {high}."
    if tops[high] - tops[low] < SLIGHT:
        return f"At their highest, all {len(tops)} {noun} are within {SLIGHT} of one another."
    return (
        f"At their highest, the {noun} give WR from **{signed(tops[low], 1)}** ({low}) to "
        f"**{signed(tops[high], 1)}** ({high})."
    )
