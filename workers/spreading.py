"""Shards over several workers. A job works on its own shards, and workers with a free slot join in."""

import contextlib
import itertools
import logging
import math
import secrets
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, get_type_hints

from lotwise.errors import StoppedError
from lotwise.packing import pack, unpack
from lotwise.run import SHARD_TASKS, Run
from workers.heartbeat import Stopwatch, heartbeat
from workers.host import Host
from workers.store.chunks import GoneError
from workers.store.room import StoreFullError
from workers.store.shards import Board, find_board
from workers.store.slots import Slot

Task = Callable[[Any, Any, Run], Any]
Answers = Generator[Any, None, None]
_POLL_SECONDS = 0.02
_EXACT_SECONDS = 10
_LINGER_SECONDS = 0.5  # a search opens its next board right after the last

log = logging.getLogger(__name__)


class SpreadingRun(Run):
    """The heartbeat keeps `workers` up to date, and renews `boards`."""

    def __init__(self, host: Host, threads: int, workers: int) -> None:
        super().__init__(threads)
        self._host = host
        self.workers = workers
        self.boards: set[Board] = set()
        self._deadline = math.inf

    @contextlib.contextmanager
    def limited_to(self, seconds: float) -> Iterator[None]:
        """A long limit needs no timer of its own: `check_clock` at each heartbeat is exact enough."""
        self._deadline = time.monotonic() + seconds
        with super().limited_to(seconds) if seconds < _EXACT_SECONDS else contextlib.nullcontext():
            yield
        self._deadline = math.inf  # as with the timer, storing the result does not count

    def check_clock(self) -> None:
        if time.monotonic() > self._deadline:
            self.flag[0] = 1

    def spread(self, task: Task, shared: Any, items: Sequence[Any]) -> Answers:
        done = 0
        while_alone = itertools.takewhile(lambda _: self.workers < 2 or len(items) <= self.threads, items)
        for answer in self.map(lambda item: task(shared, item, self), while_alone):
            done += 1
            yield answer
        if done < len(items):
            yield from self._with_helpers(task, shared, items[done:])

    def _with_helpers(self, task: Task, shared: Any, items: Sequence[Any]) -> Answers:
        board = Board(self._host.store, secrets.token_hex(8), helping=False)
        work = {"task": task.__name__.encode(), "shared": pack(shared), "items": pack(list(items))}
        try:
            board.open(self._host.name, len(items), work)
        except StoreFullError:
            yield from super().spread(task, shared, items)
            return
        answer_type = get_type_hints(task)["return"]
        own: dict[int, Any] = {}
        leaving = threading.Event()

        def shards() -> Iterator[int]:
            while not (leaving.is_set() or self.flag[0] or board.is_gone):
                if (shard := board.take()) is None:
                    leaving.wait(_POLL_SECONDS)  # a helper may yet lose its shard
                else:
                    yield shard

        def solve(shard: int) -> None:
            try:
                own[shard] = task(shared, items[shard], self)
                board.answer(shard, None)
            except BaseException:
                leaving.set()
                raise

        def await_answer(shard: int, working: Future[Any]) -> Any:
            while board.holds(shard) and not working.done():
                wait([working], _POLL_SECONDS)  # it is being solved here, so Redis has no news
            while (packed := board.collect(shard)) is None:
                if shard in own:
                    return own.pop(shard)
                if working.done():  # time is up, the board is lost, or a shard raised
                    working.result()
                    return own.pop(shard) if shard in own else task(shared, items[shard], self)
                wait([working], _POLL_SECONDS)
            return unpack(packed, answer_type)

        self.boards.add(board)
        with ThreadPoolExecutor(1) as background:
            working = background.submit(list, self.map(solve, shards()))
            try:
                yield from (await_answer(shard, working) for shard in range(len(items)))
            finally:
                leaving.set()
                self.boards.discard(board)
                board.close()


def help_other_jobs(host: Host, slot: Slot) -> None:
    """Work on other workers' shards, until none is left or a long job needs the slot."""
    idle = Stopwatch()
    while idle.wall < _LINGER_SECONDS and not (host.draining.value or host.jobs.count_waiting()) and slot.hold():
        if board := find_board(host.store, host.name):
            _help_with(host, board, slot)
            idle = Stopwatch()
        else:
            time.sleep(_POLL_SECONDS)


def _help_with(host: Host, board_name: str, slot: Slot) -> None:
    board, run = Board(host.store, board_name, helping=True), Run(host.settings.threads_among(slot.busy))

    def may_go_on() -> bool:
        slot.hold()
        run.threads = host.settings.threads_among(slot.busy)
        return board.renew() and not host.draining.value and not host.is_out_of_memory()

    with heartbeat(run, may_go_on), contextlib.suppress(StoppedError, GoneError):
        task = SHARD_TASKS[board.read("task").decode()]
        shared_type, item_type, *_ = get_type_hints(task).values()
        shared = unpack(board.read("shared"), shared_type)
        items = unpack(board.read("items"), list[item_type])  # type: ignore[valid-type]

        def solve(shard: int) -> None:
            try:
                answer = task(shared, items[shard], run)
                run.check()  # an answer cut short must not count
                board.answer(shard, pack(answer))
            except StoppedError:
                raise
            except Exception:
                # The job redoes this shard itself, and so reports any error in it as its own.
                log.warning("a shard is left to its job", exc_info=True)
                board.withdraw()
                run.cancel()

        log.info("helped with shards", extra={"facts": {"shards": len(list(run.map(solve, iter(board.take, None))))}})
