import asyncio
import subprocess
import sys
from urllib.parse import urlsplit

import aiohttp
import pytest


def talk(conversation):
    async def with_client():
        async with aiohttp.ClientSession() as client, asyncio.timeout(60):
            return await conversation(client)

    return asyncio.run(with_client())


def test_only_its_own_host_names_and_origin_are_served(serve):
    address = serve()
    assert urlsplit(address).hostname == "127.0.0.1"
    port = urlsplit(address).port

    async def conversation(client):
        async def status(path="", **headers):
            async with client.get(address + path, headers=headers) as response:
                return response.status

        assert await status() == await status(Host=f"localhost:{port}") == 200
        assert await status(Host=f"other.example:{port}") == 403
        assert await status("server.py") == 404
        for origin in ("http://other.example", "null", f"http://127.0.0.1:{port + 1}"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await client.ws_connect(address + "socket", origin=origin)

    talk(conversation)


def test_a_bad_message_closes_that_page_only_and_lets_its_keys_up(serve):
    address = serve() + "socket"

    async def conversation(client):
        for bad in ("{", "[]", '{"slot": 99, "down": true}', '{"slot": "1"}', "x" * 2000):
            async with client.ws_connect(address) as page:
                await page.send_json({"slot": 29, "down": True})
                await page.send_str(bad)
                async for _ in page:
                    pass
        async with client.ws_connect(address) as page:
            state = await page.receive_json()
            while state["typed"] != "aaaaa" or state["reports"][-1] != "all up":
                state |= await page.receive_json()
            assert state["down"] == []

    talk(conversation)


def test_a_port_in_use_is_explained(serve, tmp_path):
    port = str(urlsplit(serve()).port)
    command = [sys.executable, "-m", "kmk_mines_desktop", "play", "--no-browser", "--port", port]
    result = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, timeout=60)
    assert result.returncode == 2
    assert f"cannot listen on port {port}" in result.stderr
