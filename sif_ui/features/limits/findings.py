"""The page's sentences, in Markdown.

Those about the stored runs are written once, and a test checks each claim against the runs.
The others are chosen by the figures that they describe.
"""

import math

import numpy as np

from sif_core.base.findings import Finding, Template
from sif_paper.runs import Run
from sif_paper.tasks import MIN_OWN_PAIRS, split_sizes

FEW_PAIRS = 1000  # to train a head on; SICK has 4,500
NEAR = 50  # a word's neighbours are this many nearest words
ALIKE = 0.5  # from this cosine up, two sentences look alike

# The stored runs
_ON_PAIRS = "Our SIF beats the RNN, and is level with the DAN and the LSTM."
STANDINGS = {
    "relatedness": _ON_PAIRS,
    "entailment": _ON_PAIRS,
    "sentiment": "Our SIF is level with the DAN and the RNN, and **loses to the LSTM**.",
}
DISAGREEMENTS = (
    "**Five of our twelve scores clearly differ from the paper's.** Our RNN and LSTM do better on "
    "relatedness, and all three rivals do worse on sentiment. The published rivals were first "
    "trained on paraphrases (PPDB), and ours learn from each task alone."
)
ORDER = Template(
    "order",
    "Shuffling costs our RNN and LSTM **{low:.1f} to {high:.1f}** points on relatedness, and the "
    "LSTM **{sentiment:.1f}** on sentiment.",
    "The other three losses are within the noise. SIF loses nothing, because a sum has no order.",
)
OTHER_WEIGHTS = Template(
    "other weights",
    "On reviews with a negation, **neither change of weights clearly helps**. A weight can make "
    "“not” count for more, but it cannot make it reverse another word.",
    "On all the reviews, learned weights gain {gain:.1f} ± {margin:.1f} points.",
)
LSTM_WINS = Template(
    "LSTM wins",
    "On **{won}** of the {n:,} test sentences, the LSTM is right and SIF is wrong with every seed.",
    "The reverse holds for {lost}. Of the {won}, {share:percent} contain a negation, against "
    "{usual:percent} of all the sentences.",
)

# The chosen vectors
NEED_ENGLISH = Template("need English", "These English examples need English vectors.")
BUILT_IN_USED = Template(
    "built-in used", "These examples are English, so they use the built-in vectors, not {vectors}."
)
_NOT = "“Not” has weight **{weight:.2g}**."
NO_EMBEDDING = Template("no embedding", _NOT, "Some of these sentences have no embedding.")
LOOK_ALIKE = Template(
    "look alike", _NOT, "At a mean cosine of **{cosine:signed}**, these opposites still look alike."
)
TOLD_APART = Template(
    "told apart", _NOT, "At a mean cosine of **{cosine:signed}**, these opposites are told apart."
)
_NEAREST = "For **{near} of {n}** words, the opposite is among the {most} nearest."
NEIGHBOURS = Template(
    "neighbours",
    _NEAREST,
    "Opposites occur in the same places, so their vectors are alike. No weighting can undo that.",
)
KEPT_APART = Template("kept apart", _NEAREST, "These vectors keep at least half of them apart.")
FEW_WORDS = Template("few words", "These vectors have too few words to judge by.")

# A run that was trained here
CANNOT_SPLIT = Template("cannot split", "Training needs at least {least} pairs, and there are {n}.")
_SPLIT = (
    "**{train:,}** pairs are for training, {dev:,} for choosing the epoch and {test:,} to test."
)
SPLIT = Template("split", _SPLIT)
SMALL_SPLIT = Template("small split", _SPLIT, "That is few, so expect a poor and noisy score.")
UNDEFINED = Template("undefined", "The test score is undefined: predictions or scores never vary.")
_TESTED = "It scores **{test:signed1}** ± {margin:signed1} on the {n:,} test examples."
_UNTRAINED = "With no training, SIF's cosine scores **{untrained:signed1}**"
TESTED = Template("tested", _TESTED)
HELPED = Template("helped", _TESTED, _UNTRAINED + ", so training helped.")
HARMED = Template("harmed", _TESTED, _UNTRAINED + ", so training did harm.")
NO_DIFFERENCE = Template(
    "no difference", _TESTED, _UNTRAINED + ", so there is no clear difference."
)
TOO_FEW = Template(
    "too few", _TESTED, _UNTRAINED + ". The **{train:,} pairs are too few** to learn from."
)


def negation(weight: float, cosines: np.ndarray) -> Finding:
    cosine = float(cosines.mean())
    if math.isnan(cosine):
        return NO_EMBEDDING.fill(weight=weight)
    return (LOOK_ALIKE if cosine >= ALIKE else TOLD_APART).fill(weight=weight, cosine=cosine)


def antonyms(ranks: list[int], vocabulary: int) -> Finding:
    if vocabulary < 10 * NEAR or len(ranks) < 4:
        return FEW_WORDS.fill()
    near = sum(rank <= NEAR for rank in ranks)
    template = NEIGHBOURS if 2 * near > len(ranks) else KEPT_APART
    return template.fill(near=near, n=len(ranks), most=NEAR)


def describe_split(n: int) -> Finding:
    """What to expect of n scored pairs, before training on them."""
    if n < MIN_OWN_PAIRS:
        return CANNOT_SPLIT.fill(least=MIN_OWN_PAIRS, n=n)
    train, dev, test = split_sizes(n)
    return (SMALL_SPLIT if train < FEW_PAIRS else SPLIT).fill(train=train, dev=dev, test=test)


def tested(run: Run, untrained: float) -> Finding:
    """The test score, and whether it beats SIF's untrained cosine, if that is not NaN."""
    (train, _, n), gain = run.examples, run.test - untrained
    if math.isnan(gain):
        template = UNDEFINED if math.isnan(run.test) else TESTED
    elif gain > run.margin:
        template = HELPED
    elif train < FEW_PAIRS:
        template = TOO_FEW
    else:
        template = HARMED if gain < -run.margin else NO_DIFFERENCE
    return template.fill(test=run.test, margin=run.margin, n=n, untrained=untrained, train=train)
