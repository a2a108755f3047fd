"""Small files that would be huge in memory."""

import sys

import pytest

from sif_core.base.errors import SIFError
from sif_core.readers.tables.sentences import read_sentences
from tests.readers.saved import INPUTS

if sys.platform != "linux":
    pytest.skip("only Linux caps a process's memory", allow_module_level=True)

from tools import oversized


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in oversized.FILES if name != "million-rows.xlsx"])
def test_it_is_read_or_refused_in_little_memory(name):
    said, peak = oversized.read_apart(name)
    assert oversized.FILES[name][1] in said and peak < 600 * oversized.MB


def test_a_stray_cell_does_not_stop_a_workbook_from_being_read():
    corpus = read_sentences(INPUTS / "stray-cell.xlsx")
    assert corpus.sentences[5:] == ["Please give me access to the shared calendar.", ""]
    assert corpus.source_rows[-1] == 1_048_576


@pytest.mark.slow
@pytest.mark.parametrize("name", ["blank.txt.gz", "diagonal.xlsx", "shared-strings.parquet"])
def test_what_is_mostly_air_is_refused_without_the_apps_limits_too(name):
    make, cause = oversized.FILES[name]
    with pytest.raises(SIFError, match=cause):
        read_sentences(make(), name)
