import re
import subprocess
import sys

import pytest


@pytest.fixture
def serve(tmp_path):
    """Starts `kmk-mines play` on a free port, and gives its address."""
    servers = []

    def start(*options):
        command = [sys.executable, "-m", "kmk_mines_desktop", "play", "--no-browser", "--port", "0"]
        server = subprocess.Popen(
            [*command, *options], stdout=subprocess.PIPE, text=True, cwd=tmp_path
        )
        servers.append(server)
        return re.search(r"http://\S+", server.stdout.readline())[0]

    yield start
    for server in servers:
        with server:
            server.terminate()
