"""Krimp over concept intents, as in "MDL for FCA" (section 3).

Each candidate is tried once, in a given order, and stays if the total length falls. The itemsets that it took usage
from are then dropped if they no longer pay.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from lotwise.arrays import Floats, Ints
from lotwise.contexts.clarify import distinct_sets
from lotwise.mdl.code_table import Compressor
from lotwise.mdl.covering import TINY
from lotwise.sets import Sets

_SMALLEST_BATCH = 256

# Sort keys from support and length, the most significant last.
ORDERS: dict[str, Callable[[Ints, Ints], tuple[Ints, ...]]] = {
    "standard": lambda support, length: (length, support),
    "area": lambda support, length: (length, support * length),
    "length": lambda support, length: (support, length),
}


def candidate_order(itemsets: Sets, support: Ints, order: str, scores: Floats | None = None) -> Ints:
    """The itemsets of two or more items: by falling score if there is one, then in the named order, then by items."""
    keys = [-key for key in ORDERS[order](support, itemsets.sizes())]
    ranked = np.lexsort((distinct_sets(itemsets)[1].astype(np.int64), *keys))
    if scores is not None:
        ranked = ranked[np.argsort(-scores[ranked], kind="stable")]
    return ranked[itemsets.sizes()[ranked] > 1]


def krimp(compressor: Compressor, candidates: Sets) -> bool:
    """Returns whether every candidate was tried."""
    start = 0
    while start < len(candidates) and not compressor.spent:
        batch = candidates.slice(start, start + max(_SMALLEST_BATCH, len(compressor.itemsets)))
        members = batch.members.tolist()
        itemsets = [tuple(members[first:last]) for first, last in pairwise(batch.offsets.tolist())]
        gains = compressor.offer(itemsets, np.full(len(batch), TINY))
        start += int(np.count_nonzero(~np.isnan(gains)))
        compressor.show_progress(start / len(candidates))
    return start == len(candidates)
