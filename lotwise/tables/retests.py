"""Parts that were tested more than once. Every test stays a row; those that don't count are flagged `superseded`."""

from dataclasses import replace

import numpy as np

from lotwise.arrays import Bools, Ints
from lotwise.errors import InputError
from lotwise.tables.keys import MOST_RETESTS, firsts, numbered, occurrences
from lotwise.tables.stacking import SOURCE_REASON
from lotwise.tables.table import Table
from lotwise.tables.vocabulary import meaning, names_a_part
from lotwise.tables.wording import counted, listed

_NOTE = "Retests: "
_IF_RETESTS = "If they are retests, set retest to last or first."


def mark_retests(table: Table) -> Table:
    """Apply the table's retest policy, in place of any applied before."""
    flags = {name: flagged for name, flagged in table.flags.items() if name != "superseded"}
    notes = [note for note in table.notes if not note.startswith(_NOTE)]
    superseded, found = _superseded(table)
    if superseded is not None:
        flags["superseded"] = superseded
    return replace(table, flags=flags, notes=notes + [_NOTE + note for note in found])


def _superseded(table: Table) -> tuple[Bools | None, list[str]]:
    policy, names = table.options.retest, _key_names(table)
    if not names and policy not in (None, "keep"):
        raise InputError(f"retest={policy} needs to know which rows are one part; set id_column", field="retest")
    if not names or policy == "keep" or len(table.categories(names[0]).levels) == len(table):
        return None, []
    part, key, notes = _parts(table, names), " and ".join(names), []
    if policy is None and _files_number_anew(table, part):
        part = numbered([part, _sources(table)])
        notes.append(f"the files use the same {key}, and were taken to hold different parts. {_IF_RETESTS}")
    repeats = len(table) - (int(part.max()) + 1)
    if not repeats:
        return None, notes
    if not (policy or table.options.id_column or table.part_key) and not _look_like_retests(key, repeats, len(table)):
        return None, [*notes, f"{key} repeats in {counted(repeats, 'row')}, each kept as a part. {_IF_RETESTS}"]
    superseded = occurrences(part) > 0 if policy == "first" else occurrences(part[::-1])[::-1] > 0
    examples = _examples(table, superseded)
    if policy == "refuse":
        raise InputError(f"the same {key} was tested more than once ({examples}), and retest is refuse", field="retest")
    notes.append(f"{counted(repeats, 'row')} superseded by the {policy or 'last'} test of the same {key} ({examples}).")
    return superseded, notes


def _key_names(table: Table) -> list[str]:
    if table.part_key and table.options.id_column is None:
        return list(table.part_key)
    return [column.name for column in table.with_role("id")]


def _look_like_retests(id_name: str, repeats: int, rows: int) -> bool:
    return names_a_part(id_name) and repeats <= MOST_RETESTS * rows


def _parts(table: Table, names: list[str]) -> Ints:
    """A number for each part. Two wafers may use one id, and a row without a key is a part of its own."""
    keys = [table.categories(name).codes for name in names]
    unknown = np.any([key < 0 for key in keys], axis=0)
    lots = [column.name for column in table.columns if column.type != "item" and meaning(column.name) == "lot"]
    keys += [table.categories(name).codes for name in lots]
    return numbered([*keys, np.where(unknown, np.arange(len(table)), -1)])


def _sources(table: Table) -> Ints:
    stacked = [name for name in ("source", "source (2)") if name in table]
    stacked = [name for name in stacked if table.overridden.get(name, table.column(name)).reason == SOURCE_REASON]
    return numbered([table.categories(stacked[0]).codes]) if stacked else np.zeros(len(table), np.int64)


def _files_number_anew(table: Table, part: Ints) -> bool:
    """Whether a file starts with the ids that an earlier one starts with, or shares over a third of all ids."""
    sources = _sources(table)
    starts = [tuple(part[start : start + 2]) for start in firsts(sources)]
    shared = numbered([part, sources]).max() - part.max()
    return len(set(starts)) < len(starts) or shared > MOST_RETESTS * (part.max() + 1)


def _examples(table: Table, rows: Bools) -> str:
    ids = table.ids()
    if ids is None:
        return "row " + listed(np.flatnonzero(rows).tolist())
    return listed([ids.levels[code] for code in np.unique(ids.codes[rows]) if code >= 0])
