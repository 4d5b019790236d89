import asyncio
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import aiohttp
import pytest

from tests.desk import Desk


def talk(conversation):
    async def with_client():
        async with aiohttp.ClientSession() as client, asyncio.timeout(60):
            return await conversation(client)

    with ThreadPoolExecutor() as thread:  # The browser may have this one's event loop.
        return thread.submit(asyncio.run, with_client()).result()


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


async def choose_the_ocean_theme(page):
    state = {}

    async def until(condition):
        while not condition():
            state.update(await page.receive_json())

    async def tap(words):
        await until(lambda: words in state.get("texts", {}).values())
        slot = next(int(slot) for slot, text in state["texts"].items() if text == words)
        await page.send_json({"slot": slot, "down": True})
        await page.send_json({"slot": slot, "down": False, "ms": 50})

    await page.send_json({"button": "play"})
    for words in ("Menu", "Theme", "Ocean"):
        await tap(words)
    await until(lambda: any(name.endswith("Ocean, chosen") for name in state["spoken"]))


def test_play_saves_in_the_data_folder_when_it_is_stopped(start, stand_in, tmp_path):
    server = start("play", "--no-browser", "--port", "0", "--set", "MINES_SAVE=yes")
    address = re.search(r"http://\S+", server.stdout.readline())[0]

    async def conversation(client):
        async with client.ws_connect(address + "socket") as page:
            await choose_the_ocean_theme(page)
            server.terminate()
            async for _ in page:
                pass

    talk(conversation)
    server.wait()
    saved = (tmp_path / "data/kmk-mines/play.nvm").read_bytes()
    assert Desk(stand_in, nvm=saved).start().menu("Theme").chosen() == "Ocean"


def test_run_leaves_the_data_folder_alone(start, tmp_path):
    run = start("run", "-", "--set", "MINES_SAVE=yes")
    assert "awake" in run.communicate("show\n")[0]
    assert list(tmp_path.iterdir()) == []


def test_with_nvm_play_leaves_the_data_folder_alone(serve, tmp_path):
    serve("--nvm", tmp_path / "own.nvm")
    assert [file.name for file in tmp_path.iterdir()] == ["own.nvm"]


@pytest.mark.parametrize(
    ("obstacle", "cause"), [("kmk-mines/play.nvm", "4096 bytes"), ("kmk-mines", "cannot make")]
)
def test_a_save_that_cannot_be_used_is_left_alone_and_named(serve, tmp_path, obstacle, cause):
    file = tmp_path / "data" / obstacle
    file.parent.mkdir(parents=True)
    file.write_text("not a save")
    address = serve()

    async def conversation(client):
        async with client.ws_connect(address + "socket") as page:
            return await page.receive_json()

    state = talk(conversation)
    assert state["screen"] == "idle"
    assert str(file) in state["notice"] and cause in state["notice"]
    assert file.read_text() == "not a save"
