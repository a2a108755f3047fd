"""Make the GloVe results that the Limits page shows: `python -m tools.train_rivals VECTORS`.

It needs the neural extra, and about half an hour of one core. The file is saved after each run and
finished runs are skipped, so it can be stopped and resumed. Delete the file to start again.
"""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict

from sif_core import load_vectors
from sif_core.method.vectors import fold
from sif_core.pipeline.result import Result
from sif_core.store.writing import replacing
from sif_paper import datasets
from sif_paper.blind_spots import NEGATIONS
from sif_paper.runs import STORED_FILE, Run, Runs
from sif_paper.tasks import TASKS, load_task
from sif_paper.training import ENCODERS, RESTORED, Encoder, train

SEEDS = (0, 1, 2)


def experiments() -> Iterator[tuple[str, Encoder, bool]]:
    """Task, encoder, and whether the words are shuffled."""
    for encoder in ENCODERS.values():
        for shuffle in (False, True) if encoder.is_rival else (False,):
            yield from ((task, encoder, shuffle) for task in TASKS)
    yield "sentiment", RESTORED, False


def has_negation(sentence: str) -> bool:
    """Whether the text contains one of NEGATIONS. The answer does not depend on any vectors."""
    return re.search(rf"n't\b|\b(?:{'|'.join(NEGATIONS)})\b", fold(sentence)) is not None


def to_json(run: Run) -> str:
    rounded = json.loads(json.dumps(asdict(run)), parse_float=lambda x: round(float(x), 4))
    return json.dumps(rounded, separators=(",", ":"))


def save(runs: list[Run], fingerprint: str) -> None:
    """One run a line, so that a change to one is easy to see."""
    texts, _ = datasets.load_sentiment("test")
    negated = [row for row, text in enumerate(texts) if has_negation(text)]
    lines = ",\n".join(map(to_json, runs))
    with replacing(STORED_FILE) as file:
        file.write(
            f'{{"vectors":"{fingerprint}",\n"negated":{negated},\n"runs":[\n{lines}\n]}}\n'.encode()
        )


def main(name: str) -> None:
    datasets.download({task.dataset for task in TASKS.values()})
    vectors = load_vectors(name)
    before = json.loads(STORED_FILE.read_bytes()) if STORED_FILE.exists() else {}
    if before and before["vectors"] != vectors.fingerprint:
        sys.exit(f"{STORED_FILE} was made with other vectors; delete it to start again.")
    runs = [Run.from_dict(run) for run in before.get("runs", [])]
    for task, encoder, shuffle in experiments():
        key = (task, encoder.code, shuffle)
        found = [run for run in runs if (run.task, run.encoder, run.shuffled) == key]
        for seed in sorted({*SEEDS} - {run.seed for run in found}):
            given = Result.of([], vectors)
            found.append(train(load_task(task), encoder, given, shuffle=shuffle, seed=seed).run)
            runs.append(found[-1])
            save(runs, vectors.fingerprint)
        low, high = Runs(found).span
        slowest = max(run.seconds for run in found)
        print(
            *key, f"{Runs(found).mean:.1f} ({low:.1f} to {high:.1f}), {slowest:.0f} s", flush=True
        )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
