"""Compiling and loading the kernels at start-up, so that no job waits for them."""

import logging
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from lotwise.kernels import CACHE
from lotwise.tables.read import warm_readers
from workers.registry import ANALYSES
from workers.settings import CORES

log = logging.getLogger(__name__)


def _run_examples(kind: str) -> None:
    analysis = ANALYSES[kind]
    for table, options in analysis.examples():
        for listing in analysis(table, options).lists.values():
            list(listing)


def compile_kernels() -> None:
    """Fill the cache on all cores, unless that was done for this code before."""
    done = CACHE / "complete"
    if done.exists():
        return
    log.info("compiling the kernels, which takes a minute or two, once")
    with ProcessPoolExecutor(min(CORES, 4), get_context("fork")) as pool:
        for work in [*(pool.submit(_run_examples, kind) for kind in ANALYSES), pool.submit(warm_readers)]:
            work.result()
    done.touch()


def warm_up() -> None:
    compile_kernels()
    for kind in ANALYSES:
        _run_examples(kind)
