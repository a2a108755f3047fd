"""Which `Host` a request may name while the app listens only on this machine.

Any web page can make its own name point at 127.0.0.1, and so reach the app through the visitor's
browser. Its requests then carry that name. tests/browser/test_hosts.py fails when an upgrade
changes the parts of Streamlit that are used here.
"""

import os
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit import config
from streamlit.web.server.starlette import starlette_app
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

REFUSAL = (
    "This server answers only to localhost. To reach it by another name, as through a proxy, start "
    "it with --server.allowedHosts NAME, or set SIF_PUBLIC_URL."
)
_LOCAL = ["localhost", "*.localhost", "127.0.0.1", "::1"]


def is_allowed(host: str | None) -> bool:
    is_local = config.get_option("server.address") in _LOCAL
    if is_local and not config.get_option("server.allowedHosts"):
        public = urlsplit(os.environ.get("SIF_PUBLIC_URL", "")).hostname
        config.set_option("server.allowedHosts", [*_LOCAL, *filter(None, [public])])
    return is_host_allowed(host)


def check_every_request() -> None:
    """Call this before the server starts. Streamlit itself checks only its WebSocket."""
    usual = starlette_app.create_streamlit_middleware
    starlette_app.create_streamlit_middleware = lambda: [Middleware(_checking), *usual()]


def _checking(app: ASGIApp) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or is_allowed(Headers(scope=scope).get("host")):
            await app(scope, receive, send)
        else:
            refuse = (
                PlainTextResponse(REFUSAL, 403) if scope["type"] == "http" else WebSocketClose()
            )
            await refuse(scope, receive, send)

    return answer
