"""Drive an installed Firefox over WebDriver BiDi. Playwright needs a Firefox of its own."""

import base64
import itertools
import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from websockets.sync.client import ClientConnection, connect

_UNTIL = """new Promise((resolve) => {{
    const check = async () => {{
        const value = await (async () => {0})().catch(() => null);
        value ? resolve(JSON.stringify(value)) : setTimeout(check, 50);
    }};
    check();
}})"""


class Tab:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket, self._ids = socket, itertools.count()
        self._call("session.new", capabilities={})
        self._context = self._call("browsingContext.create", type="tab")["context"]

    def _call(self, method: str, **params: Any) -> dict[str, Any]:
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(timeout=120))).get("id") != number:
            continue
        if reply["type"] == "error":
            raise RuntimeError(f"{method}: {reply['message']}")
        return reply["result"]

    def goto(self, url: str, width: int = 1366, height: int = 768) -> None:
        size = {"width": width, "height": height}
        self._call("browsingContext.setViewport", context=self._context, viewport=size)
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def until(self, expression: str) -> Any:
        """Wait until a JavaScript expression is true, and return its value."""
        reply = self._call(
            "script.evaluate",
            expression=_UNTIL.format(expression),
            target={"context": self._context},
            awaitPromise=True,
        )
        return json.loads(reply["result"]["value"])

    def click(self, element: str) -> None:
        """Click the middle of the element that a JavaScript expression gives."""
        self.until(f"(({element}).scrollIntoView({{block: 'nearest'}}), true)")
        box = self.until(f"({element}).getBoundingClientRect()")
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])

    def press(self, *chords: str) -> None:
        """Each chord is keys held together, as WebDriver spells them."""
        steps = [(kind, key) for chord in chords for kind in ("keyDown", "keyUp") for key in chord]
        self._act("key", [{"type": kind, "value": key} for kind, key in steps])

    def _act(self, device: str, actions: list[dict[str, Any]]) -> None:
        source = {"type": device, "id": device, "actions": actions}
        self._call("input.performActions", context=self._context, actions=[source])

    def screenshot(self, path: Path) -> None:
        reply = self._call("browsingContext.captureScreenshot", context=self._context)
        path.write_bytes(base64.b64decode(reply["data"]))


def find_firefox() -> str | None:
    return shutil.which("firefox") or shutil.which("firefox-esr")


@contextmanager
def firefox() -> Iterator[Tab]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
        quiet: Any = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen([find_firefox() or "firefox", *flags], **quiet)
        try:
            announced, deadline = Path(profile, "WebDriverBiDiServer.json"), time.monotonic() + 90
            while not (announced.exists() and announced.read_text().rstrip().endswith("}")):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError("Firefox did not start.")
                time.sleep(0.05)
            port = json.loads(announced.read_text())["ws_port"]
            with connect(f"ws://127.0.0.1:{port}/session", max_size=None, proxy=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
            process.wait()
