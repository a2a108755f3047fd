"""train: an encoder and the paper's head, on one of its supervised tasks."""

import json
import math
from typing import Any

import click

from sif_core.base.corpus import Corpus
from sif_core.neural import extra
from sif_paper import published, training
from sif_paper.runs import Run
from sif_paper.tasks import TASKS, load_task
from sif_paper.training import ENCODERS
from sif_ui.cli.console import progress
from sif_ui.cli.evaluate import download
from sif_ui.cli.options import MethodOptions


@click.command()
@click.argument("task", type=click.Choice(TASKS, False))
@click.option("--encoder", type=click.Choice(ENCODERS, False), default="sif", help="Default sif.")
@click.option("--shuffle", is_flag=True, help="Shuffle each sentence's words, in every split.")
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="Default 0.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON record.")
@click.option("--vectors", metavar="NAME|PATH", help="The word vectors. Default builtin.")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Use only their first N words.")
@click.option("--frequencies", metavar="SOURCE", help="p(w), for sif and learned; as for embed.")
def train(task: str, encoder: str, shuffle: bool, seed: int, as_json: bool, **flags: Any) -> None:
    """Train on one of the paper's supervised tasks, and print the scores (x 100).

    The task's data is downloaded the first time. The word vectors stay frozen. sif and learned
    take weighted averages; dan, rnn and lstm are the paper's rivals, and need the neural extra.
    """
    chosen = ENCODERS[encoder]
    if chosen.is_rival:
        extra.require(f"Training the {chosen.label}")
        if flags["frequencies"]:
            raise click.UsageError(f"The {chosen.label} does not use p(w); drop --frequencies.")
    given = MethodOptions(**flags).result(Corpus("", []))
    download([TASKS[task].dataset])
    with progress(f"Training {chosen.label}") as report:
        done = training.train(
            load_task(task), chosen, given, shuffle=shuffle, seed=seed, progress=report
        )
    click.echo(_json(done.run) if as_json else _text(done.run, given.inputs.source.label))


def _json(run: Run) -> str:
    scores = {"dev": run.dev, "test": run.test}
    figures = {name: None if math.isnan(x) else round(x, 4) for name, x in scores.items()}
    record = {"task": run.task, "encoder": run.encoder, "shuffled": run.shuffled}
    return json.dumps(record | figures, indent=2)


def _text(run: Run, vectors: str) -> str:
    task, encoder = TASKS[run.task], ENCODERS[run.encoder]
    measure = "accuracy" if task.measure == "accuracy" else "Pearson's r"
    lines = [
        f"{task.title} ({measure}): {encoder.name(run.shuffled)}, {vectors} vectors",
        f"dev        {run.dev:.1f}  at epoch {run.epoch} of {len(run.curve)}",
        f"test       {run.test:.1f}  ± {run.margin:.1f}",
    ]
    if encoder.published:
        theirs = published.supervised(task.published, run.shuffled and encoder.reads_order)
        lines.append(f"published  {theirs[encoder.published]:.1f}")
    for verb, sign in (("rose", 1), ("fell", -1)):
        if words := [word for word, before, after in run.moved if sign * (after - before) > 0]:
            lines.append(f"{verb:<11}{' '.join(words)}")
    return "\n".join(lines)
