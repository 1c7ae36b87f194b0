"""The board over HTTP: the page, a stream of changes, what a page posts, and the guards in front of them all."""

import asyncio
import contextlib
import json
import logging
import secrets
import socket
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from facilitator.views.board.state import BoardState
from facilitator.views.board.taps import Refused

MOST_BROWSERS = 64
LARGEST_BODY = 2048
HEARTBEAT_SECONDS = 5
"""A quiet stream still sends this often, and the page answers, so that each end notices when the other has gone."""
SILENT_SECONDS = 20
STALLED_SECONDS = 15
FAREWELL_SECONDS = 0.5

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_TYPES |= {"mp4": "video/mp4", "webm": "video/webm"}
_FILES = {file.name: file for file in Path(__file__).with_name("static").iterdir()}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "media-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}

# A malformed request must not print a traceback into the middle of the transcript.
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


def serve(state: BoardState, listener: socket.socket, secret: str) -> None:
    """Until the board has ended."""
    asyncio.run(_Site(state, secret).serve(listener))


class _Site:
    def __init__(self, state: BoardState, secret: str) -> None:
        self._state, self._secret = state, secret
        self._stopping = asyncio.Event()
        self._browsers: dict[asyncio.Event, tuple[str, float]] = {}
        """Each stream's guest, and when they were last heard from."""

    async def serve(self, listener: socket.socket) -> None:
        state, loop, root = self._state, asyncio.get_running_loop(), "/{secret}/" if self._secret else "/"
        app = web.Application(middlewares=[self._guard], client_max_size=LARGEST_BODY)
        app.on_response_prepare.append(_add_headers)
        app.router.add_get(root + "events", self._events, allow_head=False)
        app.router.add_post(root + "tap", _posting(state.tap, prompt=str, key=str, typed=(str, ""), guest=(str, "")))
        app.router.add_post(root + "seat", _posting(state.seat, guest=str, player=str))
        app.router.add_post(root + "slip", _posting(state.lay, guest=str, about=str, picks=tuple[str, ...]))
        app.router.add_post(root + "beat", _posting(self._beat, guest=str))
        app.router.add_get(root + "{name:[^/]*}", _file)
        runner = web.AppRunner(
            app, access_log=None, logger=_log, handler_cancellation=True, shutdown_timeout=FAREWELL_SECONDS
        )
        await runner.setup()
        await web.SockSite(runner, listener).start()

        def wake() -> None:
            if self._browsers or state.ended:
                with contextlib.suppress(RuntimeError):  # The server has stopped.
                    loop.call_soon_threadsafe(self._wake)

        state.listeners.append(wake)
        self._wake()
        await self._stopping.wait()
        await runner.cleanup()

    def _wake(self) -> None:
        for news in (*self._browsers, *[self._stopping] * self._state.ended):
            news.set()

    def _beat(self, guest: str) -> None:
        self._browsers |= {news: (guest, time.monotonic()) for news, (own, _) in self._browsers.items() if own == guest}

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # Any other name could be a stranger's, pointed at this machine to get round the same-origin rule.
        host, own_address = request.headers.get("Host", ""), request.get_extra_info("sockname", [None])[0]
        if host.partition(":")[0].lower() not in ("localhost", own_address):
            raise web.HTTPForbidden(text="Open the board by the address that the facilitator printed.")
        origin = request.headers.get("Origin")
        if origin != f"http://{host}" and (origin is not None or request.method == "POST"):
            raise web.HTTPForbidden(text="Only the board's own page may ask for this.")
        given = request.match_info.get("secret", "")
        if not secrets.compare_digest(given.encode(errors="replace"), self._secret.encode()):
            raise web.HTTPForbidden(text="This link is not for the game being played. Scan the QR code again.")
        if (request.content_length or 0) > LARGEST_BODY:
            raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, request.content_length or 0)
        try:
            return await handler(request)
        except Refused as refusal:
            raise web.HTTPConflict(text=str(refusal)) from None

    async def _events(self, request: web.Request) -> web.StreamResponse:
        if len(self._browsers) >= MOST_BROWSERS:
            raise web.HTTPServiceUnavailable(text="Too many browsers are showing this board.")
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        news, guest = asyncio.Event(), request.query.get("guest", "")
        self._browsers[news] = guest, time.monotonic()
        self._state.attend(guest, +1)
        try:
            await response.prepare(request)
            version, topics = self._state.since(0, guest)
            await _send(response, topics | {"fresh": True})
            # A phone that is asleep can hold its connection open for minutes. A reader with no key is no phone.
            while "ended" not in topics and not (guest and time.monotonic() - self._browsers[news][1] > SILENT_SECONDS):
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(news.wait(), HEARTBEAT_SECONDS)
                news.clear()
                version, topics = self._state.since(version, guest)
                await _send(response, topics)
        except (ConnectionError, TimeoutError):
            if request.transport:
                request.transport.abort()
        finally:
            del self._browsers[news]
            self._state.attend(guest, -1)
        return response


async def _file(request: web.Request) -> web.StreamResponse:
    name = request.match_info["name"] or "index.html"
    if name not in _FILES or not (kind := _TYPES.get(name.rpartition(".")[2])):
        raise web.HTTPNotFound
    return web.FileResponse(_FILES[name], headers={"Content-Type": kind})


def _posting(action: Callable[..., None], **fields: Any) -> Handler:
    """Takes a JSON object with these fields, each a type or a type and its default, and passes them on in order."""
    specs: list[Any] = [(name, *kind) if isinstance(kind, tuple) else (name, kind) for name, kind in fields.items()]
    shape = msgspec.defstruct("Body", specs)

    async def post(request: web.Request) -> web.Response:
        try:
            body = msgspec.convert(json.loads(await request.read()), shape)
        except (ValueError, RecursionError, msgspec.ValidationError):
            raise web.HTTPBadRequest(text=f"This takes a JSON object with: {', '.join(fields)}.") from None
        action(*msgspec.structs.astuple(body))
        return web.Response(status=204)

    return post


async def _send(response: web.StreamResponse, topics: dict[str, object]) -> None:
    async with asyncio.timeout(STALLED_SECONDS):
        await response.write(f"data: {json.dumps(topics)}\n\n".encode())


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
