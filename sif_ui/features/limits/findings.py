"""The page's sentences about trained models, each computed from their runs."""

import math
from collections.abc import Mapping, Sequence

from sif_core.wording import listed, signed
from sif_paper.runs import Run, Runs
from sif_paper.tasks import MIN_OWN_PAIRS

FEW_PAIRS = 1000  # to train a head on; SICK has 4,500


def standing(sif: Runs, rivals: Mapping[str, Runs]) -> str:
    """Which rivals SIF beats, matches and trails on one task."""
    groups: dict[str, list[str]] = {"beats": [], "is within the noise of": [], "loses to": []}
    for name, rival in rivals.items():
        lead = sif.mean - rival.mean
        clear = abs(lead) > max(sif.noise, rival.noise)
        groups[("beats" if lead > 0 else "loses to") if clear else "is within the noise of"].append(
            name
        )
    *first, last = (f"{verb} {listed(names)}" for verb, names in groups.items() if names)
    return f"SIF {''.join(f'{each}, ' for each in first)}{'and ' * bool(first)}{last}"


def disagreements(cases: Mapping[str, tuple[Runs, float]]) -> str:
    """Name → our runs and the published score."""
    gaps = {
        name: ours.mean - theirs
        for name, (ours, theirs) in cases.items()
        if abs(ours.mean - theirs) > ours.noise
    }
    if not gaps:
        return f"All {len(cases)} of our scores are within the noise of the paper's."
    named = (
        f"{name} ({signed(gaps[name], 1, plus=True)})"
        for name in sorted(gaps, key=lambda n: -abs(gaps[n]))
    )
    return (
        f"**{len(gaps)} of our {len(cases)} scores disagree with the paper's** by more than the "
        f"noise: {listed(named)}."
    )


def order_matters(cases: Mapping[str, tuple[Runs, Runs]]) -> str:
    """Name → the runs on words in order, and on shuffled words."""
    lost = {name: ordered.mean - mixed.mean for name, (ordered, mixed) in cases.items()}
    noise = {name: max(each.noise for each in both) for name, both in cases.items()}
    clear = [lost[name] for name in cases if lost[name] > noise[name]]
    if not clear:
        return f"In none of our {len(cases)} cases does shuffling clearly lower the score."
    rest = [name for name in cases if lost[name] <= noise[name]]
    low, high = f"{min(clear):.1f}", f"{max(clear):.1f}"
    span = low if low == high else f"{low} to {high}"
    return (
        f"Shuffling costs our RNN and LSTM **{span}** points in "
        f"{len(clear)} of {len(cases)} cases."
        + (f" No loss is clear for {listed(rest)}." if rest else "")
    )


def change(usual: Runs, changed: Runs, rows: Sequence[int] | None = None) -> str:
    """Whether accuracy moved, on the same sentences: the rest of "Accuracy …"."""
    gain, margin = changed.gain_over(usual, rows)
    before, after = (each.accuracy(rows) for each in (usual, changed))
    figures = f"from {before:.1f}% to {after:.1f}%"
    if math.isinf(margin):
        return f"goes {figures}, on too few sentences to judge"
    if abs(gain) <= margin:
        return f"goes {figures}, which is **no clear change** (the noise is ±{margin:.1f})"
    return f"**{'rises' if gain > 0 else 'falls'} {figures}** (the noise is ±{margin:.1f})"


def wins(lstm: Runs, sif: Runs, negated: Sequence[int]) -> str:
    won, lost, n = lstm.wins_over(sif), sif.wins_over(lstm), lstm.each[0].examples[2]
    said = (
        f"On **{len(won)}** of the {n:,} test sentences, the LSTM is right and SIF wrong with "
        f"every seed. The reverse holds for {len(lost)}."
    )
    if not won:
        return said
    share, usual = len({*won} & {*negated}) / len(won), len(negated) / n
    return f"{said} A negation is in {share:.0%} of the {len(won)}, and in {usual:.0%} of all."


def dealt(n: int) -> str:
    """What to expect of n scored pairs, before training on them."""
    if n < MIN_OWN_PAIRS:
        return f"Training needs at least {MIN_OWN_PAIRS} scored pairs, and there are {n}."
    fifth = n // 5
    few = " That is few: expect a poor, noisy score." if n - 2 * fifth < FEW_PAIRS else ""
    return (
        f"Of the {n:,} pairs, {fifth:,} choose the epoch, {fifth:,} are the test, and "
        f"**{n - 2 * fifth:,}** are left to learn from.{few} The paper has no figure for them."
    )


def tested(run: Run) -> str:
    things = "sentences" if run.task == "sentiment" else "pairs"
    if math.isnan(run.test):
        return (
            f"The score on the {run.examples[2]:,} test {things} is undefined: "
            "the predictions or the scores never vary."
        )
    return (
        f"It scores **{signed(run.test, 1)}** ± {signed(run.margin, 1)} on the "
        f"{run.examples[2]:,} test {things}."
    )


def against_untrained(run: Run, untrained: float) -> str:
    """Whether training was worth it, for scored pairs."""
    if math.isnan(untrained):
        return ""
    said = f"With no training, SIF's cosine scores **{signed(untrained, 1)}** on them"
    gain, n = run.test - untrained, run.examples[0]
    if gain > run.margin:
        return f"{said}, so training helped."
    if not math.isnan(gain):
        said += ", so training did harm" if gain < -run.margin else ": no clear difference"
    return f"{said}." + f" **{n:,} pairs are too few** to learn from." * (n < FEW_PAIRS)
