"""Make a folder for SIF_DATA_MIRROR: `python -m tools.mirror FOLDER`.

It is for machines that have no network, and for the tests. The files keep their makers' licences.
"""

import shutil
import sys
from pathlib import Path

from sif_paper import datasets


def main(folder: Path) -> None:
    datasets.download(datasets.CATALOGUE)
    for dataset in datasets.CATALOGUE.values():
        for file in dataset.files.values():
            target = folder / file.repo / file.path
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file.cached, target)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
