"""Child processes that are restarted when they die, and that never outlive their parent."""

import contextlib
import ctypes
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

_PR_SET_PDEATHSIG = 1
_STOP_SECONDS = 8
_RESTART_SECONDS = 1.0  # at least this long between starts, so that a child that cannot start doesn't spin

log = logging.getLogger(__name__)


def _end_with_parent() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


@dataclass
class Child:
    name: str
    command: Sequence[str]
    popen_options: dict[str, Any]

    def start(self) -> None:
        # In a session of its own, a child doesn't get the terminal's Ctrl-C, and so stops in its turn.
        self.process = subprocess.Popen(
            self.command,
            stdin=subprocess.DEVNULL,
            start_new_session=True,
            preexec_fn=_end_with_parent,
            **self.popen_options,
        )
        self.started = time.monotonic()

    def clear_away(self) -> None:
        """End the child, and whatever it forked."""
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


class Supervisor:
    """Leaving the `with` block stops all children."""

    def __init__(self) -> None:
        self._children: list[Child] = []

    def start(self, name: str, command: Sequence[str], **popen_options: Any) -> Child:
        child = Child(name, command, popen_options)
        child.start()
        self._children.append(child)
        return child

    def dead(self) -> list[Child]:
        return [child for child in self._children if child.process.poll() is not None]

    def restart_dead(self) -> None:
        for child in self.dead():
            if time.monotonic() - child.started > _RESTART_SECONDS:
                log.warning("restarting", extra={"facts": {"child": child.name, "exit": child.process.returncode}})
                child.clear_away()
                child.start()

    def __enter__(self) -> "Supervisor":
        return self

    def __exit__(self, *_: object) -> None:
        for child in self._children:
            child.process.terminate()
        deadline = time.monotonic() + _STOP_SECONDS
        for child in self._children:
            with contextlib.suppress(subprocess.TimeoutExpired):
                child.process.wait(max(0, deadline - time.monotonic()))
            child.clear_away()
