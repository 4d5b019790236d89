"""Serves a page on loopback, to its own origin only: its socket can type, or stop the typing."""

import asyncio
import contextlib
import socket
import webbrowser
from collections.abc import AsyncIterator, Callable
from pathlib import Path

import click
from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.web.visitor import BadMessage, Shown, Visitor

_LOOPBACK = "127.0.0.1"
_DEFAULT_PORT = 8765
_FRAME_SECONDS = 1 / 60
_LARGEST_MESSAGE = 1024
_STATIC = Path(__file__).parent / "static"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
}


def serve(verb: str, make: Callable[[], Shown], port: int | None, open_browser: bool) -> None:
    """`verb` is the command, which names the page."""
    with _listen(port) as listener, contextlib.closing(make()) as shown:
        port = listener.getsockname()[1]
        app = _Site(shown, f"{verb}.html", port).app
        address = f"http://{_LOOPBACK}:{port}/"
        click.echo(f"{verb.title()} at {address} (Ctrl+C stops)")
        if open_browser:
            app.on_startup.append(lambda app: _open_later(address))
        web.run_app(app, sock=listener, print=None, shutdown_timeout=1)


async def _open_later(address: str) -> None:
    """A text browser would block, and it needs the server to be running."""
    asyncio.get_running_loop().run_in_executor(None, webbrowser.open, address)


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, _DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        reason = str(error.strerror).partition(" (")[0]
        raise UserError(f"--port: cannot listen on port {port}: {reason}") from None


class _Site:
    def __init__(self, shown: Shown, home: str, port: int) -> None:
        self._shown = shown
        self._home = home
        self._sockets: set[web.WebSocketResponse] = set()
        suffix = "" if port == 80 else f":{port}"
        self._hosts = {_LOOPBACK + suffix, "localhost" + suffix}
        self._files = {file.name: file for file in _STATIC.iterdir() if file.suffix in _TYPES}
        self.app = web.Application(middlewares=[self._refuse_strangers])
        self.app.router.add_get("/socket", self._talk)
        self.app.router.add_get("/{name:[^/]*}", self._send_file)
        self.app.cleanup_ctx.append(self._keep_time)
        self.app.on_shutdown.append(self._hang_up)

    @web.middleware
    async def _refuse_strangers(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "").lower()
        own_origin = f"http://{host}"
        if host not in self._hosts or request.headers.get("Origin", own_origin) != own_origin:
            raise web.HTTPForbidden(text="This page answers only to its own address.")
        return await handler(request)

    async def _send_file(self, request: web.Request) -> web.Response:
        file = self._files.get(request.match_info["name"] or self._home)
        if not file:
            raise web.HTTPNotFound
        return web.Response(
            body=file.read_bytes(),
            content_type=_TYPES[file.suffix],
            charset="utf-8",
            headers=_HEADERS,
        )

    async def _talk(self, request: web.Request) -> web.WebSocketResponse:
        page = web.WebSocketResponse(max_msg_size=_LARGEST_MESSAGE, compress=False)
        await page.prepare(request)
        visitor = Visitor(self._shown)
        self._sockets.add(page)
        updates = asyncio.create_task(_send_updates(page, visitor))
        try:
            async for message in page:
                if message.type != WSMsgType.TEXT:
                    break
                visitor.receive(message.data)
        except BadMessage as error:
            await page.close(code=WSCloseCode.UNSUPPORTED_DATA, message=str(error).encode())
        finally:
            updates.cancel()
            visitor.leave()
            self._sockets.discard(page)
        return page

    async def _keep_time(self, app: web.Application) -> AsyncIterator[None]:
        async def tick() -> None:
            while True:
                self._shown.catch_up(bool(self._sockets))
                await asyncio.sleep(_FRAME_SECONDS)

        task = asyncio.create_task(tick())
        yield
        task.cancel()

    async def _hang_up(self, app: web.Application) -> None:
        for page in list(self._sockets):
            await page.close(code=WSCloseCode.GOING_AWAY)


async def _send_updates(page: web.WebSocketResponse, visitor: Visitor) -> None:
    with contextlib.suppress(ConnectionError):
        while True:
            if news := visitor.news():
                await page.send_json(news)
            await asyncio.sleep(_FRAME_SECONDS)
