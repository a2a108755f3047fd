"""Make the data of Today's view "Their c₀": sif_paper/data/today_c0.json.

    python -m tools.today_c0

It needs the neural extra, and downloads four models (1 GB). It prints the table that
docs/results.md quotes.
"""

from sif_core.analysis import identity
from sif_core.analysis.lenses import Lenses
from sif_core.base.wording import percent, signed
from sif_core.neural.models import MODELS
from sif_paper import today_c0
from tools.today import markdown


def column(found: Lenses) -> dict[str, str]:
    assert found.tokens and found.layers and found.other_text
    shares, head = [row["share"] for row in found.layers], found.head
    largest = sorted(range(len(found.coordinates)), key=lambda at: -found.coordinates[at])[:3]
    cells = {
        "Share of the energy": percent(found.share),
        "Angle to the captions' c₀": f"{found.other_text['degrees']:.0f}°",
        "Largest coordinates": ", ".join(map(str, largest)),
        "Their share of c₀": percent(sum(found.coordinates[at] for at in largest)),
        "Nearest tokens": " ".join(f"`{row['token']}`" for row in found.tokens[:5]),
        "Least and most share in a layer": f"{percent(min(shares))}, {percent(max(shares))}",
    }
    for title, keys in (
        ("The head's r: c₀, random directions", ("r", "r_random")),
        ("The head's r: sentences before, after", ("r_before", "r_after")),
    ):
        cells[title] = ", ".join(signed(head[key]) for key in keys) if head else "no head"
    return cells


def table(study: dict[str, Lenses]) -> str:
    columns = [column(found) for found in study.values()]
    rows = [[title, *(each[title] for each in columns)] for title in columns[0]]
    return markdown(["", *(MODELS[code].label for code in study)], rows)


def main() -> None:
    today_c0.save({code: today_c0.measure(model) for code, model in MODELS.items()})
    print(table(study := today_c0.load()))
    for code, found in study.items():
        print(f"{MODELS[code].label}: {identity.headline(found)}")


if __name__ == "__main__":
    main()
