"""Buttons that download vectors and data sets. No other control changes the server."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from sif_core.pipeline.result import Result
from sif_core.store import catalogue
from sif_paper import datasets
from sif_ui.state import jobs
from sif_ui.state import settings as s
from sif_ui.text import literal
from sif_ui.widgets.jobs import show
from sif_ui.widgets.tables import table

BUILTIN_CAVEAT = (
    "The built-in word vectors are for teaching. They come from models that were trained on "
    "sentence pairs, so they are not unsupervised as the paper's are, and they were made to "
    "resemble GloVe. Only results with GloVe test the paper's claims."
)


def offer_vectors(name: str, place: str = "") -> None:
    """Offer a download from the catalogue, and switch to it once it is here.

    `place` tells apart two offers of the same vectors on one page.
    """
    item, key = catalogue.CATALOGUE[name], f"vectors-{name}-{place}"
    if entry := catalogue.installed(name):
        title = literal(catalogue.title(entry.name))
        if s.VECTORS.get() == entry.name:
            st.caption(f"In use: {title}.")
        else:
            st.button(f"Switch to {title}", key=key, on_click=s.VECTORS.set, args=(entry.name,))
        return
    st.caption(item.terms())
    _download_button(
        "Get the paper's GloVe" if name == catalogue.GLOVE else f"Get {item.title}",
        key,
        item.locate().turned_off_by,
        ("vectors", name),
        f"Downloading {item.title}",
        lambda progress: catalogue.fetch(name, progress=progress),
        then=lambda _: s.VECTORS.set(name),
    )


def catalogue_menu() -> None:
    """A menu of all the vectors that can be downloaded, and the offer of the chosen ones."""
    name = st.selectbox(
        "Download vectors: the paper's, or fastText's in your language",
        list(catalogue.CATALOGUE),
        format_func=catalogue.title,
        key="catalogue",
    )
    offer_vectors(name, "menu")


def invite_to_glove(result: Result) -> None:
    """The paper's claims rest on GloVe, so offer it while the built-in vectors are in use."""
    if result.inputs.source.code != "builtin":
        return
    if entry := catalogue.installed(catalogue.GLOVE):
        st.button("Switch to the paper's GloVe vectors", on_click=s.VECTORS.set, args=(entry.name,))
        return
    with st.expander(
        "These are teaching vectors. Get the paper's GloVe to check its claims",
        expanded=jobs.find(("vectors", catalogue.GLOVE)) is not None,
        icon=":material/download:",
    ):
        st.markdown(BUILTIN_CAVEAT)
        offer_vectors(catalogue.GLOVE, "invitation")


def offer_datasets(names: Sequence[str], label: str) -> bool:
    """Whether these sets are all present. If not, show their terms and offer them."""
    missing = [datasets.dataset(name) for name in names if not datasets.is_present(name)]
    if not missing:
        return True
    job_key = ("datasets", *names)
    if (job := jobs.find(job_key)) and not job.cancelled:
        show(job)  # in sight, and not inside the expander
        return False
    megabytes = sum(each.bytes for each in missing) / 1e6
    with st.expander(f"{label} ({megabytes:.1f} MB)", icon=":material/download:"):
        st.markdown("The data comes from GitHub. Its authors' licences apply:")
        terms: dict[tuple[str, str], list[str]] = {}
        for each in missing:
            terms.setdefault((each.credit, each.licence), []).append(each.name)
        table(
            {
                "Sets": [", ".join(sets) for sets in terms.values()],
                "Credit": [credit for credit, _ in terms],
                "Licence": [licence for _, licence in terms],
            }
        )
        _datasets_button("Download", f"download-{label}", names, lambda _: None)
    return False


def open_dataset(name: str, label: str, then: Callable[[str], None]) -> None:
    """One button that downloads a set if it is not here yet, and then calls `then(name)`."""
    if datasets.is_present(name):
        st.button(label, on_click=then, args=(name,))
        return
    item = datasets.dataset(name)
    _datasets_button(label, f"download-{label}", [name], lambda _: then(name))
    st.caption(f"{name}, {item.bytes / 1e6:.1f} MB, {item.licence}", help=item.credit)


def _datasets_button(
    label: str, key: str, names: Sequence[str], then: Callable[[Any], object]
) -> None:
    off = None if datasets.can_download() else "SIF_OFFLINE"
    work = partial(datasets.download, names)
    _download_button(label, key, off, ("datasets", *names), "Downloading the data", work, then)


def _download_button(
    label: str,
    key: str,
    turned_off_by: str | None,
    job_key: Hashable,
    title: str,
    work: jobs.Work,
    then: Callable[[Any], object],
) -> None:
    """A button that starts a shared job, whose progress then takes its place."""

    def start() -> None:
        jobs.start(job_key, title, work, shared=True, then=then)

    job = jobs.find(job_key)
    if job and job.running:
        show(job)
        return
    if job and not job.cancelled:
        show(job, dismiss=None)
    off = bool(turned_off_by)
    st.button(label, key=key, on_click=start, icon=":material/download:", disabled=off)
    if off:
        st.caption(f"Downloads are turned off on this server (`{turned_off_by}`).")
