"""What every page shares: navigation, the sidebar, the address, and the handling of bad input."""

from contextvars import ContextVar
from functools import cache
from importlib import import_module

import streamlit as st

from sif_core.base.errors import SIFError
from sif_core.pipeline.result import Result
from sif_core.report.charts import web
from sif_ui import hosts, runtime, startup
from sif_ui.features.compare.params import selection
from sif_ui.features.compare.views import explained
from sif_ui.features.how_it_works.params import LANGUAGE
from sif_ui.startup import STATIC
from sif_ui.state import ahead, jobs, models, params
from sif_ui.state.choose import absent_choices, current_result, note_whose_sentences
from sif_ui.state.settings import SENTENCES, TEXT, TYPED, VECTORS
from sif_ui.state.sources import UPLOADED_PAIRS
from sif_ui.state.visitor import EMBEDDINGS, UPLOAD, one_run, visitor
from sif_ui.text import code, codes, literal
from sif_ui.widgets import glossary, sharing, sidebar, tab
from sif_ui.widgets.jobs import tray
from sif_ui.widgets.models import wait_for, why_absent

# The file's name is the page's path, except that Compare is at "/". static/app.css writes each
# group's heading over its first page.
PAGES = {
    # Learn
    "how_it_works": "How it works",
    # Try sentences
    "compare": "Compare",
    "weights": "Weights",
    "map": "Map",
    # Inspect embeddings
    "your_data": "Your data",
    "common_component": "Common component",
    # Check the evidence
    "benchmarks": "Benchmarks",
    "limits": "Limits",
    "today": "Today",
}
for _name in PAGES:
    import_module(f"sif_ui.features.{_name}.params")  # so that an address can be read

_SCRIPTS = runtime.script(
    web.SCRIPT + "".join(path.read_text("utf-8") for path in sorted(STATIC.glob("*.js")))
)
_result: ContextVar[Result | None] = ContextVar("result", default=None)


@runtime.RERUNS.admit()
@one_run()
def run() -> None:
    runtime.limit_thread_contention()
    # `streamlit run app.py` starts the server without us, so its first connection is checked here.
    if runtime.browser_session() and not hosts.is_allowed(st.context.headers.get("Host")):
        st.error(literal(hosts.REFUSAL))
        return
    st.set_page_config("SIF Explorer", str(STATIC / "icon.svg"), layout="wide")
    pages = [
        st.Page(startup.APP / "pages" / f"{name}.py", title=title, default=name == "compare")
        for name, title in PAGES.items()
    ]
    page = st.navigation(pages, position="top")
    st.logo(str(STATIC / "logo.svg"), icon_image=str(STATIC / "icon.svg"))
    st.html(_styles(page.url_path or "compare"))
    st.html(_SCRIPTS, unsafe_allow_javascript=True)
    identified = tab.identify()
    unusable = params.read_address(page.url_path)
    succeeded = jobs.deliver()
    absent = absent_choices()
    note_whose_sentences()
    # Until the tab has said who it is, an upload could be lost, and earlier work would seem absent.
    # Only the first screen, which takes no upload, is drawn without that short wait.
    lacks_text = SENTENCES.get() == TYPED and not TEXT.get()
    waiting = not identified and bool(page.url_path or absent or lacks_text)
    tab.draw(page.url_path, waiting)
    if waiting:
        params.write_address(page.url_path)
        return
    notices = st.container()
    if unusable:
        notices.warning(f"This link's {codes(unusable)} could not be read, so the default is used.")
    for what, asked in absent.items():
        notices.warning(_not_here(what, asked))
    result = None
    try:
        result = current_result()
        params.write_address(page.url_path)
        token = _result.set(result)
        try:
            page.run()
        finally:
            _result.reset(token)
        params.write_address(page.url_path)
        ahead.start(result)
    except models.Pending as pending:
        if not visitor().screen.has_sidebar:  # the page stopped before its title
            st.title(page.title, anchor=False)
        wait_for(pending)
    except SIFError as error:
        st.error(literal(str(error)))
    sidebar.draw(result, sidebar.Controls())  # unless the page has drawn it
    if result:
        sharing.draw(explained(result), page.url_path, selection(), LANGUAGE.get())
    glossary.draw(page.url_path or "compare")
    tray(succeeded)
    tab.expect_download()


@cache
def _styles(page: str) -> str:
    sheets = (STATIC / "app.css", STATIC.parent / "features" / page / "style.css")
    css = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets if sheet.exists())
    return f"<style>{web.STYLES}{css}</style>"


def _not_here(what: str, asked: str) -> str:
    if what == "vectors" and (model := models.named(asked)):
        return f"This link asks for {model.label}, but word vectors are used. {why_absent()}"
    if what == "layer" and (model := models.named(VECTORS.get())):
        return (
            f"This link asks for layer {asked}, but {model.label} has only the layers 0 to "
            f"{model.last_layer}, so its own embedding is used."
        )
    if asked.startswith(UPLOAD) or asked in (UPLOADED_PAIRS, EMBEDDINGS):
        return (
            f"This link asks for uploaded {what}, which this tab does not have, so the default is "
            "used. Upload them under **Your data**."
        )
    return (
        f"This link asks for the {what} {code(asked, 40)}, which are not here, so the default is "
        "used. Add them under **Your data** or **Benchmarks**."
    )


def ensure() -> Result:
    """Each page's first line.

    Streamlit runs a script in `pages/` without app.py when a link to it is the server's first
    request. The shell is then started from here, and runs the page itself.
    """
    result = _result.get()
    if result is None:
        run()
        st.stop()
    return result
