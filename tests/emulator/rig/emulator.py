"""The Node.js child process: one line of JSON in, one line out. See `js/main.js`."""

from __future__ import annotations

import contextlib
import json
import subprocess
from typing import Any

from .requirements import FOLDER

# Lets V8 compile the fast core as one function, which makes it about a third faster.
NODE_OPTIONS = (
    "--max-inlined-bytecode-size=2000",
    "--max-inlined-bytecode-size-cumulative=10000",
    "--max-inlined-bytecode-size-absolute=20000",
)


class RigError(Exception):
    """The rig cannot start, or cannot go on."""


class Emulator:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            ["node", *NODE_OPTIONS, str(FOLDER / "js" / "main.js")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def ask(self, command: str, **arguments: object) -> dict[str, Any]:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        if self._process.poll() is not None:
            raise RigError("the emulator is no longer running")
        requests.write(json.dumps({"command": command, **arguments}).encode() + b"\n")
        requests.flush()
        line = replies.readline()
        if not line:
            raise RigError(f"Node.js exited with status {self._process.wait()}: see standard error")
        reply: dict[str, Any] = json.loads(line)
        return reply

    def close(self) -> None:
        # It has nothing to save, and may be in the middle of a long run.
        with contextlib.suppress(BrokenPipeError), self._process:
            self._process.kill()
