"""What the context columns say of a split: following the wafer supports it, and following the site casts doubt."""

from dataclasses import dataclass
from typing import Literal

from lotwise.arrays import Indices
from lotwise.lots.association import Source, association, binned, cross_table, levels_of, pairs_told_apart, source_of
from lotwise.lots.result import ContextLink
from lotwise.tables.table import Column, Table

_EFFECTS: dict[Source, Literal["supports", "suggests_tester", "follows"]] = {
    "material": "supports",
    "equipment": "suggests_tester",
    "time": "suggests_tester",
    "order": "suggests_tester",
    "other": "follows",
}


@dataclass(frozen=True)
class Confounding:
    """A site or time column, and the pairs of groups that it tells apart by itself."""

    column: str
    pairs: list[tuple[int, int]]
    is_total: bool  # no two groups were tested alike


def context_links(lot: Table, membership: Indices) -> list[ContextLink]:
    links = [_link(lot, column, membership) for column in lot.with_role("context")]
    return sorted(links, key=lambda link: (-link.strength, link.column))


def confoundings(lot: Table, membership: Indices) -> list[Confounding]:
    """Pairs are judged one by one, so that an offset on one site doesn't hide two real batches, nor they it."""
    found = []
    for column in sorted(lot.with_role("context"), key=lambda column: column.name):
        if source_of(column) in ("equipment", "time"):
            apart = pairs_told_apart(cross_table(membership, levels_of(lot, column)))
            if pairs := [pair for pair, is_apart in apart.items() if is_apart]:
                found.append(Confounding(column.name, pairs, all(apart.values())))
    return found


def follows_row_position(lot: Table, membership: Indices) -> bool:
    return association(cross_table(membership, binned(lot.positions.astype(float)))).follows


def _link(lot: Table, column: Column, membership: Indices) -> ContextLink:
    found, source = association(cross_table(membership, levels_of(lot, column))), source_of(column)
    effect = _EFFECTS[source] if found.follows else None
    return ContextLink(
        column=column.name, source=source, strength=found.strength, p_value=found.p_value, effect=effect or "none"
    )
