"""Labels' colours. They follow the whole corpus, so a label keeps its colour in every picture."""

from collections import Counter

from sif_core.base.caching import cached
from sif_core.pipeline.result import EncodedCorpus
from sif_core.report.charts.style import LABELS


@cached
def coloured(text: EncodedCorpus) -> list[str]:
    """The commonest labels, in order of appearance. The i-th has the i-th colour of LABELS."""
    tally = Counter(filter(None, text.corpus.labels or ()))
    commonest = dict(tally.most_common(len(LABELS)))
    return [label for label in tally if label in commonest]
