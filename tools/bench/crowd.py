"""Thirty visitors on one local server, each moving a control every three seconds.

They speak Streamlit's protocol directly: thirty browsers would measure the browsers. So the time
runs from the change to the last message of the rerun, and leaves out the drawing.
"""

import asyncio
import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from urllib.parse import urlencode

import numpy as np
import psutil
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.Slider_pb2 import Slider
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from sif_core.store.examples import example
from sif_ui.state.params import pack
from tools.driving import APP, Server, serving

VISITORS, SECONDS, PAUSE = 30, 60, 3
PAGES = ("", "", "weights", "common_component", "map", "how_it_works")
FORGET_AFTER = 5  # seconds for which a closed tab's session is kept


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)
    errors: int = 0
    peak: float = 0


@dataclass
class Visitor:
    socket: ClientConnection
    page: str
    query: str
    tally: Tally
    slider: Slider | None = None

    async def rerun(self, a: str | None = None) -> None:
        request = BackMsg()
        request.rerun_script.page_name = self.page
        request.rerun_script.query_string = self.query
        if a and self.slider:
            widget = request.rerun_script.widget_states.widgets.add(id=self.slider.id)
            widget.string_array_value.data.append(a)
        await self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            element = message.delta.new_element
            if message.HasField("script_finished"):
                break
            if message.HasField("page_info_changed"):
                self.query = message.page_info_changed.query_string
            if element.slider.id.endswith("param-a"):
                self.slider = element.slider
            self.tally.errors += (
                element.HasField("exception") or element.alert.format == Alert.ERROR
            )
        if a and a != "1e-3" and "a=" not in self.query:
            raise RuntimeError("The slider did not move, so nothing is being measured.")


async def _visit(server: Server, number: int, seed: int, tally: Tally) -> None:
    """Two visitors in three have typed sentences of their own, so they share no result."""
    chance = random.Random(1000 * seed + number)
    query = {"sentences": chance.choice(["topics", "captions", "reviews"])}
    if number % 3:
        typed = "\n".join(chance.sample(example("reviews").sentences, 12))
        query = {"sentences": "typed", "text": pack(typed) or ""}
    address = server.url.replace("http", "ws") + "/_stcore/stream"
    await asyncio.sleep(chance.uniform(0, PAUSE))
    async with connect(
        address, subprotocols=[Subprotocol("streamlit")], max_size=None, proxy=None
    ) as socket:
        tab = Visitor(socket, chance.choice(PAGES), urlencode(query), tally)
        await tab.rerun()
        await asyncio.sleep(PAUSE + chance.uniform(0, PAUSE))
        for _ in range(SECONDS // PAUSE):
            start = perf_counter()
            await tab.rerun(chance.choice(tab.slider.options) if tab.slider else None)
            tally.waits.append(perf_counter() - start)
            await asyncio.sleep(max(0, PAUSE - tally.waits[-1]))


async def _lesson(server: Server, seed: int) -> Tally:
    tally = Tally()
    visits = asyncio.gather(*(_visit(server, number, seed, tally) for number in range(VISITORS)))
    while not visits.done():
        tally.peak = max(tally.peak, _megabytes(server))
        await asyncio.sleep(0.2)
    await visits
    await asyncio.sleep(2 * FORGET_AFTER)
    return tally


def _megabytes(server: Server) -> float:
    return psutil.Process(server.pid).memory_info().rss / 1e6


def class_of_thirty(_: Path) -> Iterator[str]:
    """Two classes in a row: memory that a class leaves behind would show as growth."""
    command = [*APP, "--server.disconnectedSessionTTL", str(FORGET_AFTER)]
    with serving(command) as server:
        for seed in (1, 2):
            tally = asyncio.run(_lesson(server, seed))
            middle, slow = np.percentile(tally.waits, [50, 95])
            yield (
                f"class {seed}: {len(tally.waits):,} changes, {tally.errors} errors; median "
                f"{1000 * middle:.0f} ms, 95% within {1000 * slow:.0f} ms; peak "
                f"{tally.peak:.0f} MB, {_megabytes(server):.0f} MB after they leave"
            )
