"""evaluate: cosines against scores, on the paper's sets or the user's own pairs."""

import json
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from sif_core.base.corpus import Pairs
from sif_core.base.errors import SIFError
from sif_core.base.inputs import Input
from sif_core.base.progress import reporting
from sif_core.pipeline.result import Result
from sif_core.readers.tables.pairs import read_pairs
from sif_paper import datasets, evaluation, protocols, published
from sif_paper.evaluation import Predictions
from sif_paper.scores import Scores
from sif_ui.cli.console import progress, tell, warn
from sif_ui.cli.options import FILE, MethodOptions, check, method_flags
from sif_ui.cli.reading import TABLE_OPTIONS, table_flags

ByMethod = dict[str, list[Predictions]]  # method → one result a set
_CHOSEN = "chosen"


@click.command()
@click.argument("pairs_file", type=FILE, required=False)
@click.option(
    "--dataset",
    "names",
    multiple=True,
    metavar="NAME",
    help="Only this set, such as SICK14, STSB or, machine-translated, STSB-de "
    "(es, fr, ja, ru, zh). May be repeated.",
)
@click.option(
    "--protocol",
    type=click.Choice(protocols.PROTOCOLS, False),
    default="app",
    help="app (the default), or paper: the authors' tokens, counts and one c0 a side.",
)
@click.option(
    "--json", "as_json", is_flag=True, help="Print one record a set, for the chosen settings."
)
@click.option(
    "--column", metavar="A,B,SCORE", help="PAIRS_FILE's three columns, by name or number."
)
@table_flags
@method_flags
def evaluate(
    pairs_file: Path | None,
    names: tuple[str, ...],
    protocol: str,
    as_json: bool,
    column: str | None,
    **flags: Any,
) -> None:
    """Correlate cosines with scores (r x 100).

    Without PAIRS_FILE, this runs the paper's twenty sets, downloading them the first time, and
    prints the published figures beside ours. PAIRS_FILE has two sentences and a score a row.
    """
    reading = {name: flags.pop(name) for name in TABLE_OPTIONS}
    options = MethodOptions(**flags)
    if not pairs_file and any(value is not None for value in reading.values()):
        raise SIFError("--header, --skip-rows, --encoding and --sheet need PAIRS_FILE.")
    if (pairs_file and names) or (column and not pairs_file):
        raise SIFError("Give either PAIRS_FILE (with --column, if needed) or --dataset.")
    if protocol == "paper" and options.model is not None:
        raise SIFError("--protocol paper is for word vectors; leave it out, or leave out --model.")
    authors_counts = protocol == "paper" and not options.frequencies and not options.fit
    names = () if pairs_file else tuple(dict.fromkeys(names or datasets.TWENTY))
    if others := [name for name in names if datasets.dataset(name).name not in datasets.PAIR_SETS]:
        raise SIFError(f"{others[0]} holds no scored pairs; choose a set such as STSB.")
    if options.save_fit and (len(names) > 1 or protocol == "paper"):
        raise SIFError("--save-fit needs a single fit: give one set, under the app's protocol.")
    if authors_counts and (foreign := [name for name in names if name in datasets.TRANSLATED]):
        raise SIFError(
            f"The authors' counts are English, and {foreign[0]} is not; "
            "leave out --protocol paper, or give --frequencies."
        )
    options.check_targets(pairs_file)
    download([*names, datasets.AUTHORS_COUNTS] if authors_counts else names)
    if pairs_file:
        columns = column.split(",") if column else None
        all_pairs = [read_pairs(pairs_file, columns=columns, **reading)]
        tell(all_pairs[0].notes)
    else:
        all_pairs = [datasets.load_pairs(name) for name in names]
    scored = _score(all_pairs, protocol, options, authors_counts, only_chosen=as_json)
    if undefined := sum(result.n_undefined for result in scored[_CHOSEN]):
        warn(f"Pairs whose cosine is undefined, scored as 0: {undefined:,}.")
    rival = None if pairs_file else published.counterparts(options.source.code)["WR"]
    click.echo(_json(scored[_CHOSEN], names) if as_json else _table(scored, rival))


def download(names: Sequence[str]) -> None:
    """Fetch the sets that are missing, after stating their terms."""
    missing = [datasets.dataset(name) for name in names if not datasets.is_present(name)]
    if missing and datasets.can_download():
        tell(
            f"Fetching {each.name}. Credit: {each.credit}. Licence: {each.licence}."
            for each in missing
        )
    with progress("Downloading") as report:
        datasets.download([each.name for each in missing], report)


def _score(
    all_pairs: list[Pairs],
    protocol: str,
    options: MethodOptions,
    authors_counts: bool,
    only_chosen: bool,
) -> ByMethod:
    source, sets = options.source.value, list[protocols.Prepared]()
    with progress("Reading the pairs") as report:

        def within_a_set(done: float) -> None:  # a transformer takes minutes for one set
            report((len(sets) + done) / len(all_pairs))

        for pairs in reporting(all_pairs, report):
            sets.append(protocols.prepare(pairs, source, protocol, within_a_set))
    if options.fit:
        runs = [options.result(s.pairs.corpus).with_inputs(encoding=Input(s.encoded)) for s in sets]
        check(runs[0])
        options.save(runs[0].fit)
        each = zip(all_pairs, runs, strict=True)
        return {_CHOSEN: [evaluation.predict(pairs, [result]) for pairs, result in each]}
    p = (
        protocols.authors_p(source.vectors)
        if authors_counts
        else protocols.frequencies_over(sets, options.word_counts)
    )
    chosen = options.settings
    if protocol == "paper" and options.c0_from is None:
        chosen = replace(chosen, c0_from="sentences")
    first = evaluation.results_for(sets[0], p, chosen)[0]  # with one set, --save-fit saves this
    _check(first, options)
    for prepared in sets[1:]:  # it may be in another language, or too long for a model
        if prepared.name in datasets.TRANSLATED or not source.has_words:
            _check(evaluation.results_for(prepared, p, chosen)[0], options)
    # Only the column of the chosen settings has another weighting or removal than the paper's.
    k = chosen.n_components if chosen.removal == "project" else 1
    sif = replace(chosen, weighting="sif", removal="project", n_components=k)
    methods = {
        name: settings
        for name, settings in evaluation.five_methods(sif).items()
        if not only_chosen and (source.has_weights or settings.weighting == "none")
    }
    with progress("Scoring") as report:
        columns = reporting([*methods.items(), (_CHOSEN, chosen)], report)
        scored = {name: evaluation.evaluate(sets, p, settings) for name, settings in columns}
    options.save(first.fit)
    return scored


def _check(result: Result, options: MethodOptions) -> None:
    source = replace(result.inputs.source, assumed=options.source.assumed)
    check(result.with_inputs(source=source))


def _json(results: list[Predictions], names: Sequence[str]) -> str:
    def figure(result: Predictions, measure: str) -> float | None:
        return None if math.isnan(result.r(measure)) else round(result.r(measure), 4)

    records = [
        {
            "dataset": r.name,
            "pairs": len(r.pairs),
            "pearson": figure(r, "pearson"),
            "spearman": figure(r, "spearman"),
            **({"machine_translated": True} if names and r.name in datasets.TRANSLATED else {}),
        }
        for r in results
    ]
    return json.dumps(records, indent=2)


def _table(scored: ByMethod, rival: str | None) -> str:
    """Pearson's r of each method; then the chosen settings' r, its interval, and Spearman's."""
    names = [result.name for result in scored[_CHOSEN]]
    rows = {name: [name] for name in names}
    if len(names) > 1:
        years = published.by_year(names).items()
        rows |= {f"{year} mean": group for year, group in years if len(group) > 1}
        rows[f"mean of {len(names)}"] = names
    heading = ["set", "pairs", *scored, "95% interval", "Spearman"]
    lines = [[*heading, f"published {rival} (r)"] if rival else heading]
    for title, group in rows.items():
        results = {m: [r for r in found if r.name in group] for m, found in scored.items()}
        chosen = results[_CHOSEN]
        low, high = Scores.of(chosen).interval
        line = [title, f"{sum(len(r.pairs) for r in chosen)}"]
        line += [_figure(evaluation.mean_r(found)) for found in results.values()]
        line.append(f"{_figure(low)} to {_figure(high)}")
        line.append(_figure(evaluation.mean_r(chosen, "spearman")))
        lines.append([*line, _figure(published.mean(group, rival))] if rival else line)
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    text = [
        "  ".join([line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])])
        for line in lines
    ]
    text.append("\nFigures are Pearson's r x 100, except Spearman's rho for the chosen settings.")
    if translated := [name for name in names if rival and name in datasets.TRANSLATED]:
        text.append(f"Machine-translated, with the English pairs' scores: {', '.join(translated)}.")
    if rival == published.PSL_METHODS["WR"]:
        text.append("These PSL vectors are a cut-down copy of those that the paper used.")
    if "WR" in scored:
        pairs = zip(scored["average"], scored["WR"], strict=True)
        gaps = {plain.name: sif.r() - plain.r() for plain, sif in pairs}
        if not all(map(math.isnan, gaps.values())):
            lost = ", ".join(name for name, gap in gaps.items() if gap < 0) or "none"
            text.append(f"SIF (WR) loses to the plain average on: {lost}.")
    return "\n".join(text)


def _figure(value: float) -> str:
    return "-" if math.isnan(value) else f"{value:.1f}"
