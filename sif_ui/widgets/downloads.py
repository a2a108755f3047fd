"""Offers to fetch the project's own pinned downloads: a page's only way to change the server."""

from collections.abc import Sequence

import streamlit as st

from sif_core.errors import SIFError
from sif_core.paper import datasets
from sif_core.pipeline import Result
from sif_core.store import glove, library
from sif_core.store.home import offline
from sif_ui.state import settings as s
from sif_ui.text import literal
from sif_ui.widgets import notices, parts


def has_glove() -> bool:
    return any(entry.name == glove.NAME for entry in library.entries())


def glove_button() -> None:
    st.markdown(
        f"This downloads about **{glove.download_megabytes()} MB** from Stanford's repository on "
        f"Hugging Face: the {glove.DEFAULT_ROWS:,} commonest words of GloVe 840B (Pennington, "
        "Socher and Manning, 2014; public domain)."
    )
    if st.button("Get the paper's GloVe", icon=":material/download:", disabled=offline()):
        try:
            with parts.progress("Downloading GloVe…") as report:
                report(0)
                glove.fetch(progress=report)
        except SIFError as error:
            st.error(literal(str(error)))
        else:
            s.VECTORS.set(glove.NAME)
            st.rerun()
    if offline():
        st.caption("Downloads are turned off on this server (`SIF_OFFLINE`).")


def invite_to_glove(result: Result) -> None:
    """The paper's claims rest on GloVe, so say when the built-in vectors stand in for it."""
    if result.source.code != "builtin":
        return
    if has_glove():
        st.button("Switch to the paper's GloVe vectors", on_click=s.VECTORS.set, args=(glove.NAME,))
        return
    with st.expander(
        "These are teaching vectors. Get the paper's GloVe to check its claims",
        icon=":material/download:",
    ):
        st.markdown(notices.BUILTIN_CAVEAT)
        glove_button()


def offer_datasets(names: Sequence[str], label: str) -> bool:
    """Whether these sets are all present. If not, show their terms and offer them."""
    missing = [datasets.dataset(name) for name in names if not datasets.is_present(name)]
    if not missing:
        return True
    megabytes = sum(each.bytes for each in missing) / 1e6
    with st.expander(f"{label} ({megabytes:.1f} MB)", icon=":material/download:"):
        st.markdown("The data comes from GitHub, at pinned commits. It keeps its makers' terms:")
        terms: dict[tuple[str, str], list[str]] = {}
        for each in missing:
            terms.setdefault((each.credit, each.licence), []).append(each.name)
        parts.text_table(
            {
                "Sets": [", ".join(sets) for sets in terms.values()],
                "Credit": [credit for credit, _ in terms],
                "Licence": [licence for _, licence in terms],
            }
        )
        allowed = datasets.can_download()
        if st.button("Download", type="primary", disabled=not allowed, key=f"download-{label}"):
            try:
                with parts.progress("Downloading…") as report:
                    report(0)
                    datasets.download([each.name for each in missing], report)
            except SIFError as error:
                st.error(literal(str(error)))
            else:
                st.rerun()
        if not allowed:
            st.caption("Downloads are turned off on this server (`SIF_OFFLINE`).")
    return False
