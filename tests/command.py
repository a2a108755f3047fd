"""Running a command in a test's own folder."""

import io
import shlex

import numpy as np
import pandas as pd
import pytest

from sif_ui import cli


class Command:
    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, line):
        """Run it, and return what it printed."""
        self._capsys.readouterr()
        cli.main(shlex.split(line))
        return self._capsys.readouterr()

    def refusal(self, line):
        """Run a command that must fail, and return its error."""
        with pytest.raises(SystemExit, match="1"):
            self(line)
        out, err = self._capsys.readouterr()
        assert not out
        return err.splitlines()[-1]

    def cosines(self, arguments):
        """The cosines between different sentences, and what `similarity` said."""
        out, err = self(f"similarity {arguments}")
        matrix = pd.read_csv(io.StringIO(out), index_col=0).to_numpy()
        return matrix[np.triu_indices(len(matrix), 1)], err
