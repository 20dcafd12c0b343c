"""Short rules that describe given groups: the leaves of a small tree, each cut down to the conditions it needs."""

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from lotwise.arrays import Bools, Floats, Indices, Ints
from lotwise.conditions import Condition, Rule
from lotwise.contexts.decimals import short_decimal
from lotwise.grouping.order import canonical_order
from lotwise.grouping.tree import Grower, Tree
from lotwise.tables.table import Column, Table

# A further cut must place more than this many parts right, and more than this share of them.
_PRICE_PARTS = 1
_PRICE_SHARE = 0.003
_MAX_PARTS = 20_000  # the tree is fitted to a sample of a larger lot
_MAX_FEATURES = 256  # of more, those with the best single cuts are kept
_MAX_LEVELS = 32  # a text column with more is of no use in a short rule


class _Feature(NamedTuple):
    """A number that the tree may cut: a column's reading, or whether a text column holds `level`."""

    column: str
    level: str | None = None


class _Bound(NamedTuple):
    feature: int
    above: bool
    cut: float


_Box = list[_Bound]


def describe_groups(
    table: Table, membership: Indices, tests: Iterable[str] | None = None, depth: int | None = None
) -> list[Rule]:
    """A rule for each group number. No two overlap, and together they select every fully measured part.

    Rows with a negative membership are ignored. A group that no short rule can tell from the others gets `[]`,
    which selects nothing. `tests` names the columns that rules may use, by default all tests, and `depth` caps
    the conditions of an alternative.
    """
    count = max(int(membership.max(initial=0)) + 1, 1)
    rows = np.flatnonzero(membership >= 0)
    if len(rows) > _MAX_PARTS:
        order = canonical_order(table)
        rows = order[membership[order] >= 0][:_MAX_PARTS]
    columns = table.with_role("test") if tests is None else map(table.column, tests)
    features, tree = _fit(table, list(_features(table, columns)), rows, membership[rows].astype(np.int32), depth)
    leaves = list(_leaves(tree, table, features, membership >= 0))
    return [
        [conditions for box in _simplified(leaves, group) for conditions in _alternatives(box, table, features)]
        for group in range(count)
    ]


def assign(table: Table, rules: list[Rule]) -> Indices:
    """For each row, the rule that selects it, or -1."""
    membership = np.full(len(table), -1, np.int32)
    for group, rule in enumerate(rules):
        membership[table.selects(rule)] = group
    return membership


def _features(table: Table, columns: Iterable[Column]) -> Iterator[_Feature]:
    tests = sorted(columns, key=lambda column: column.name)
    items = [column.name for column in tests if column.type == "item"]
    if table.items is not None:
        support = np.bincount(table.items.members, minlength=table.items.universe)
        items = sorted(items, key=lambda name: -support[table.slot(name)])[:_MAX_FEATURES]
    yield from map(_Feature, items)
    for column in tests:
        if column.type in ("number", "boolean"):
            yield _Feature(column.name)
        elif column.type == "text" and len(levels := table.categories(column.name).levels) <= _MAX_LEVELS:
            yield from (_Feature(column.name, level) for level in levels)


def _values(table: Table, feature: _Feature) -> Floats:
    if feature.level is None:
        return table.values(feature.column)
    text = table.categories(feature.column)
    return np.where(text.codes < 0, np.nan, text.codes == text.levels.index(feature.level))


def _fit(
    table: Table, features: list[_Feature], rows: Ints, groups: Indices, depth: int | None
) -> tuple[list[_Feature], Tree]:
    if not features or not len(rows):
        return features, int(np.bincount(groups, minlength=1).argmax())
    readings = np.array([_values(table, feature)[rows] for feature in features])
    price = max(_PRICE_PARTS, _PRICE_SHARE * len(rows))
    if len(features) > _MAX_FEATURES:
        losses = Grower(readings, groups, price).scan(groups, by_entropy=True)[:, 0]
        kept = np.sort(np.argsort(losses.round(6), kind="stable")[:_MAX_FEATURES])
        features, readings = [features[index] for index in kept], readings[kept]
    return features, Grower(readings, groups, price).fit(depth)


def _leaves(tree: Tree, table: Table, features: list[_Feature], parts: Bools) -> Iterator[tuple[int, _Box]]:
    """Each leaf's group and bounds. A cut moves to a short decimal between the readings next to it."""
    if isinstance(tree, int):
        yield tree, []
        return
    values = _values(table, features[tree.test])
    below, above = parts & (values < tree.cut), parts & (values >= tree.cut)
    if not (below.any() and above.any()):
        yield from _leaves(tree.below if below.any() else tree.above, table, features, parts)
        return
    cut = short_decimal(float(values[below].max()), float(values[above].min()))
    for side, is_above, reached in ((tree.below, False, parts & ~above), (tree.above, True, parts & ~below)):
        for group, box in _leaves(side, table, features, reached):
            yield group, [_Bound(tree.test, is_above, cut), *box]


def _disjoint(box: _Box, other: _Box) -> bool:
    return any(
        one.feature == two.feature
        and one.above != two.above
        and (one.cut >= two.cut if one.above else one.cut <= two.cut)
        for one, two in itertools.product(box, other)
    )


def _within(box: _Box, other: _Box) -> bool:
    return all(_disjoint(box, [bound._replace(above=not bound.above)]) for bound in other)


def _simplified(leaves: list[tuple[int, _Box]], group: int) -> list[_Box]:
    """A group's leaves, without the bounds that keep out no other group, and without leaves that others hold."""
    rivals = [box for owner, box in leaves if owner != group]
    boxes: list[_Box] = []
    for box in (box for owner, box in leaves if owner == group):
        for bound in list(box):
            wider = [other for other in box if other is not bound]
            if all(_disjoint(wider, rival) for rival in rivals):
                box = wider
        if not any(_within(box, other) for other in boxes):
            boxes = [*(other for other in boxes if not _within(other, box)), box]
    return sorted(boxes, key=len)


def _alternatives(box: _Box, table: Table, features: list[_Feature]) -> Rule:
    """A box as conditions. There is no `!=`, so "not this level" becomes an alternative for each other level."""
    choices: list[list[Condition]] = []
    levels: dict[str, list[str]] = {}
    for feature, above, cut in box:
        name, level = features[feature]
        if level is not None:
            allowed = levels.get(name, table.categories(name).levels)
            levels[name] = [other for other in allowed if (other == level) == above]
        elif table.column(name).type == "number":
            choices.append([Condition(name, ">=" if above else "<", cut)])
        else:
            choices.append([Condition(name, "=", above)])
    choices += [[Condition(name, "=", level) for level in allowed] for name, allowed in levels.items()]
    return [list(conditions) for conditions in itertools.product(*choices)]
