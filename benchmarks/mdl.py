"""The LUCS-KDD sets, class items included, on one thread; reading is not timed. Lengths are percentages of the
singles-only bits. "Best Slim" and "Krimp" are figures recorded from the authors' C++ programs and scikit-mine, not
measured in this run. Their Krimp tries all itemsets (closed ones on mushroom), so the last column gives ours the same
candidates, listed by pyfim. scikit-mine's SLIM runs here, once, in an environment of its own.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import fim
import numpy as np

from benchmarks.harness import Row, best_time, reference_data, run_peer
from lotwise.mdl.analysis import MDL
from lotwise.mdl.code_table import Compressor
from lotwise.mdl.krimp import candidate_order, krimp
from lotwise.mdl.schema import MdlOptions
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.read import read_file

# Best Slim and Krimp, in percent.
RECORDED = {
    "iris": (45.5, 45.7),
    "breast": (15.6, 16.9),
    "wine": (70.6, 72.8),
    "ticTacToe": (48.1, 62.4),
    "mushroom": (18.7, 24.6),
    "led7": (27.4, 28.5),
    "pima": (31.1, 34.1),
    "nursery": (44.2, 45.5),
}
PEER = Path(__file__).parent / "peers" / "scikit_mine_slim.py"


def _path(name: str) -> Path:
    return reference_data(f"lucs/{name}.dat")


def _krimp_on_all_itemsets(rows: Sets) -> float:
    itemsets, supports = zip(*fim.eclat(rows.tolist(), supp=-1, zmin=2), strict=True)
    candidates, compressor = Sets.from_lists(itemsets, rows.universe), Compressor(rows, 1e12, Run())
    krimp(compressor, candidates.take(candidate_order(candidates, np.array(supports), "standard")))
    return 100 * compressor.table().ratio


def _compression() -> Iterator[Row]:
    for name, (best_slim, their_krimp) in RECORDED.items():
        table = read_file(_path(name))
        slim = MDL(table).result
        yield {
            "Data": name,
            "Singles-only bits": round(slim.baseline_bits),
            "`slim`": 100 * slim.ratio,
            "Target: Best Slim": best_slim,
            "`krimp`": 100 * MDL(table, MdlOptions(method="krimp")).result.ratio,
            "Target: within 2 of Krimp": their_krimp,
            "`krimp` on all itemsets": None if name == "mushroom" else _krimp_on_all_itemsets(table.items),
        }


def _speed() -> Iterator[Row]:
    names = ["wine", "ticTacToe"]
    peers = run_peer(PEER, ["scikit-mine", "scikit-learn==1.3.*", "numpy<2"], *map(_path, names))
    for name, peer in [*zip(names, peers, strict=True), ("mushroom", None)]:
        ours = best_time(partial(MDL, read_file(_path(name))))
        target = "50x" if peer else "under 0.7 s"
        yield {"Data": name, "`slim`, s": ours, "scikit-mine, s": peer, "Ratio": peer and peer / ours, "Target": target}


def _large() -> Iterator[Row]:
    for name in ("americas_large", "chess", "retail"):
        table, results = read_file(reference_data(f"contexts/{name}.dat")), []
        seconds = best_time(lambda table=table, results=results: results.append(MDL(table).result))
        result = results[0]
        yield {"Data": name, "`slim`, s": seconds, "Length": 100 * result.ratio, "Complete": result.complete}


def measure() -> Iterator[Row]:
    for table, options in MDL.examples():
        MDL(table, options)
    yield from _compression()
    yield from _speed()
    yield from _large()
