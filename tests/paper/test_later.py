"""The methods that followed SIF, on the real data."""

import pytest

from sif_core.method.settings import Settings
from sif_core.store.builtin import builtin_vectors
from sif_paper.datasets import SICK, STSB, TWENTY, load_pairs
from sif_paper.evaluation import evaluate, later_methods, mean_r
from sif_paper.protocols import frequencies_over, prepare
from tests.manual import figures

# The twenty sets, SICK and STS Benchmark, from a separate prototype of each method.
PROTOTYPE = {
    "GloVe": {
        "uSIF": [67.5, 72.1, 70.7],
        "all but the top": [67.9, 70.5, 72.0],
        "whitening": [68.2, 67.6, 74.7],
    },
    "Built-in": {
        "uSIF": [67.8, 72.8, 74.1],
        "all but the top": [67.6, 71.0, 75.4],
        "whitening": [68.3, 68.8, 76.6],
    },
}


@pytest.mark.parametrize("table", PROTOTYPE)
def test_the_later_methods_match_their_prototypes_and_the_docs(table, downloaded, request):
    vectors = request.getfixturevalue("glove") if table == "GloVe" else builtin_vectors()
    sets = [prepare(load_pairs(name), vectors) for name in (*TWENTY, STSB)]
    p, methods = frequencies_over(sets, "en"), later_methods(Settings())
    for name, expected in PROTOTYPE[table].items():
        *twenty, stsb = evaluate(sets, p, methods[name])
        found = [mean_r(twenty), twenty[TWENTY.index(SICK)].r(), stsb.r()]
        assert found == pytest.approx(expected, abs=0.5)
        assert figures("results.md", f"{table}, {name}") == pytest.approx(found, abs=0.06)
