"""The board over HTTP: the page, a stream of changes, taps, picks of a name, and the guards in front of them all."""

import asyncio
import contextlib
import json
import logging
import secrets
import socket
from dataclasses import dataclass
from importlib import resources
from typing import TypeVar

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from facilitator.views.board.sharing import qr_image
from facilitator.views.board.state import BoardState
from facilitator.views.board.taps import Refused

MOST_BROWSERS = 64
LARGEST_BODY = 2048
HEARTBEAT_SECONDS = 5
"""A quiet stream still sends this often, so that each end notices when the other has gone."""
STALLED_SECONDS = 15
FAREWELL_SECONDS = 0.5

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}

# A malformed request must not print a traceback into the middle of the transcript.
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


@dataclass
class _Tap:
    prompt: str
    key: str
    typed: str = ""
    guest: str = ""


@dataclass
class _Pick:
    guest: str
    player: str


_Body = TypeVar("_Body", _Tap, _Pick)


class Site:
    """`run` blocks its thread. `wake`, `stop` and `watched` are for other threads."""

    def __init__(self, state: BoardState, secret: str, shared_url: str | None) -> None:
        self._state = state
        self._secret = secret
        self._shared_url = shared_url
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._browsers: set[asyncio.Event] = set()
        self._files = {file.name: file for file in (resources.files(__package__) / "static").iterdir()}

    @property
    def watched(self) -> bool:
        return bool(self._browsers)

    def wake(self) -> None:
        if self._browsers:
            with contextlib.suppress(RuntimeError):  # The server has stopped.
                self._loop.call_soon_threadsafe(self._wake)

    def stop(self) -> None:
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._stopping.set)

    def run(self, listener: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener: socket.socket) -> None:
        app = web.Application(middlewares=[self._guard], client_max_size=LARGEST_BODY)
        app.on_response_prepare.append(_add_headers)
        root = "/{secret}/" if self._secret else "/"
        app.router.add_get(root + "events", self._events, allow_head=False)
        app.router.add_post(root + "tap", self._tap)
        app.router.add_post(root + "seat", self._seat)
        app.router.add_get(root + "{name:[^/]*}", self._file)
        runner = web.AppRunner(
            app, access_log=None, logger=_log, handler_cancellation=True, shutdown_timeout=FAREWELL_SECONDS
        )
        await runner.setup()
        await web.SockSite(runner, listener).start()
        await self._stopping.wait()
        self._wake()
        await runner.cleanup()

    def _wake(self) -> None:
        for news in self._browsers:
            news.set()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # Any other name could be a stranger's, pointed at this machine to get round the same-origin rule.
        host = request.headers.get("Host", "")
        if host.partition(":")[0].lower() not in ("localhost", _own_address(request)):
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

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        kind = _TYPES.get(name.rpartition(".")[2])
        if name not in self._files or kind is None:
            raise web.HTTPNotFound
        return web.Response(body=self._files[name].read_bytes(), content_type=kind, charset="utf-8")

    async def _tap(self, request: web.Request) -> web.Response:
        tap = await _body(request, _Tap, "A tap is a JSON object with the strings 'prompt' and 'key'.")
        self._state.tap(tap.prompt, tap.key, tap.typed, tap.guest)
        return web.Response(status=204)

    async def _seat(self, request: web.Request) -> web.Response:
        pick = await _body(request, _Pick, "A pick is a JSON object with the strings 'guest' and 'player'.")
        self._state.seat(pick.guest, pick.player)
        self._wake()
        return web.Response(status=204)

    async def _events(self, request: web.Request) -> web.StreamResponse:
        if len(self._browsers) >= MOST_BROWSERS:
            raise web.HTTPServiceUnavailable(text="Too many browsers are showing this board.")
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        news = asyncio.Event()
        self._browsers.add(news)
        guest = request.query.get("guest", "")
        self._state.attend(guest, +1)
        self._wake()
        news.clear()
        try:
            await response.prepare(request)
            version, topics = self._state.since(0, guest)
            await _send(response, topics | {"fresh": True, "invitation": self._invitation(request)})
            while "ended" not in topics:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(news.wait(), HEARTBEAT_SECONDS)
                news.clear()
                version, topics = self._state.since(version, guest)
                await _send(response, topics)
        except (ConnectionError, TimeoutError):
            if request.transport:
                request.transport.abort()
        finally:
            self._browsers.discard(news)
            self._state.attend(guest, -1)
            self._wake()
        return response

    def _invitation(self, request: web.Request) -> dict[str, str] | None:
        """The link for phones, shown only on this machine's own screen."""
        if self._shared_url and request.remote == _own_address(request):
            return {"url": self._shared_url, "image": qr_image(self._shared_url)}
        return None


async def _body(request: web.Request, kind: type[_Body], shape: str) -> _Body:
    try:
        return msgspec.convert(json.loads(await request.read()), kind)
    except (ValueError, RecursionError, msgspec.ValidationError):
        raise web.HTTPBadRequest(text=shape) from None


def _own_address(request: web.Request) -> str | None:
    """The address of this machine that the request arrived at."""
    name = request.get_extra_info("sockname")
    return str(name[0]) if name else None


async def _send(response: web.StreamResponse, topics: dict[str, object]) -> None:
    async with asyncio.timeout(STALLED_SECONDS):
        await response.write(f"data: {json.dumps(topics)}\n\n".encode())


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
