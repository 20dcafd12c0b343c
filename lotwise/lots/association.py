"""How closely a split follows a column that is not a test: wafer, site, time.

The strength is the square root of Goodman and Kruskal's tau, less what chance alone would give: 0 when the column
says nothing of a part's group and 1 when it settles it. For two groups that is Cramér's V. The p-value is Light and
Margolin's chi-squared approximation.
"""

import itertools
import re
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lotwise.arrays import Floats, Indices, Ints
from lotwise.tables.table import Column, Table
from lotwise.tables.vocabulary import Meaning, meaning

Source = Literal["material", "equipment", "time", "order", "other"]

FOLLOWS_STRENGTH = 0.7  # the column then accounts for half of the split
FOLLOWS_P_VALUE = 0.01
_PARTS_PER_BIN = 4
_MOST_BINS = 100

_EQUIPMENT = re.compile(
    r"\b((test)?(site|head|socket)(num|no|id)?|tester|handler|prober|station|fixture|load ?board)\b"
)
_MATERIAL = re.compile(r"\b(date ?code|reel|supplier|vendor|fab|source)\b")
_MEANINGS: dict[Meaning | None, Source] = {"lot": "material", "time": "time", "counter": "order"}


@dataclass(frozen=True)
class Association:
    strength: float
    p_value: float

    @property
    def follows(self) -> bool:
        return self.strength >= FOLLOWS_STRENGTH and self.p_value < FOLLOWS_P_VALUE


def source_of(column: Column) -> Source:
    """What a context column tells of a part, going by its name and type.

    >>> [source_of(Column(name, "text")) for name in ("SITE_NUM", "WaferID", "Date code", "Colour")]
    ['equipment', 'material', 'material', 'other']
    """
    words = " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", column.name)).lower()
    if _MATERIAL.search(words):
        return "material"
    if _EQUIPMENT.search(words):
        return "equipment"
    return "time" if column.type == "time" else _MEANINGS.get(meaning(column.name), "other")


def levels_of(table: Table, column: Column) -> Indices | Ints:
    """A column as small codes, or -1 where it is missing."""
    return table.categories(column.name).codes if column.type == "text" else binned(table.values(column.name))


def binned(values: Floats) -> Ints:
    """A code for each distinct value, or where those are many, for each run of about equally many parts."""
    present = ~np.isnan(values)
    _, inverse, counts = np.unique(values[present], return_inverse=True, return_counts=True)
    bins = min(max(len(inverse) // _PARTS_PER_BIN, 2), _MOST_BINS)
    codes = np.full(len(values), -1, np.int64)
    codes[present] = inverse if len(counts) <= bins else ((counts.cumsum() - counts) * bins // len(inverse))[inverse]
    return codes


def cross_table(membership: Indices | Ints, levels: Indices | Ints) -> Ints:
    """Shape (groups, levels): the count of parts. A negative code on either side leaves a part out."""
    known = (membership >= 0) & (levels >= 0)
    groups, width = int(membership.max(initial=0)) + 1, int(levels.max(initial=0)) + 1
    cells = membership[known].astype(np.int64) * width + levels[known]
    return np.bincount(cells, minlength=groups * width).reshape(groups, width)


def association(counts: Ints) -> Association:
    """From a cross table.

    >>> association(np.array([[20, 20, 0], [0, 0, 20]])).strength, association(np.array([[9, 9], [5, 5]])).strength
    (1.0, 0.0)
    """
    from scipy.special import chdtrc

    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    (groups, levels), parts = counts.shape, int(counts.sum())
    if groups < 2 or not 1 < levels < parts:
        return Association(0.0, 1.0)
    within = parts - ((counts**2).sum(axis=0) / counts.sum(axis=0)).sum()
    unexplained = within / (parts - (counts.sum(axis=1) ** 2).sum() / parts)
    beyond_chance = 1 - unexplained * (parts - 1) / (parts - levels)
    p_value = chdtrc((groups - 1) * (levels - 1), (parts - 1) * (groups - 1) * max(1 - unexplained, 0))
    return Association(float(np.sqrt(max(beyond_chance, 0))), float(p_value))


def pairs_told_apart(counts: Ints) -> dict[tuple[int, int], bool]:
    """For each pair of groups, whether the column alone tells them apart."""
    pairs = itertools.combinations(range(len(counts)), 2)
    return {pair: association(counts[list(pair)]).follows for pair in pairs}
