"""Whether a table is long, and which of its columns give the part, the test and the reading."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from lotwise.arrays import Ints
from lotwise.errors import InputError
from lotwise.tables.keys import firsts, numbered, occurrences
from lotwise.tables.options import TableOptions
from lotwise.tables.vocabulary import Meaning, meaning

LEGENDS: tuple[Meaning, ...] = ("unit", "lower", "upper")
_MOST_COLUMNS = 200  # a wider table is not taken for a long one
_TESTS_PER_PART = 1.5  # on average, at least


@dataclass(frozen=True)
class LongColumns:
    """Columns go by their index in `names`."""

    names: Sequence[str]
    texts: Callable[[int], pa.Array]
    value: int
    test: list[int]  # its name, its number, or both in that order
    part: list[int]
    legends: dict[Meaning, int]

    @property
    def others(self) -> list[int]:
        """The columns that describe the part."""
        return [i for i in range(len(self.names)) if i not in (self.value, *self.test, *self.legends.values())]

    @cached_property
    def parts(self) -> Ints:
        return _key([self.texts(index) for index in self.part])

    @cached_property
    def tests(self) -> Ints:
        """Names that differ only in case, letter width or a final period are one test, unless a part has both."""
        texts = [self.texts(index) for index in self.test]
        exact = _key(texts)
        names = [pc.utf8_normalize(text.take(firsts(exact)), "NFKC") for text in texts]
        loose = _key([pc.utf8_rtrim(pc.utf8_lower(each), ".") for each in names])[exact]
        if loose.max() == exact.max() or numbered([self.parts, loose]).max() < numbered([self.parts, exact]).max():
            return exact
        return loose

    @cached_property
    def attempts(self) -> Ints:
        """For each reading, how many earlier ones are of the same part and test."""
        return occurrences(numbered([self.parts, self.tests]))


def _key(columns: Sequence[pa.Array]) -> Ints:
    return numbered([column.fill_null("").dictionary_encode().indices.to_numpy() for column in columns])


def long_columns(names: Sequence[str], texts: Callable[[int], pa.Array], options: TableOptions) -> LongColumns | None:
    """The columns of a long table, or None for a wide one. `texts` gives a column's cells."""
    told = bool(options.layout == "long" or options.test_name_column or options.value_column)
    if options.layout == "wide" or (not told and len(names) > _MOST_COLUMNS):
        return None
    meanings = [meaning(name) for name in names]

    def find(*wanted: Meaning) -> list[int]:
        return [index for each in wanted for index, found in enumerate(meanings) if found == each]

    given_value = _named(names, options, "value_column")
    test = [i for i in (_named(names, options, "test_name_column") or find("test")) if i not in given_value][:1]
    test += [index for index in find("test_number")[:1] if index not in test]
    # Beside `value`, `result` is a verdict. Beside `test`, `measurement` is the reading.
    values = sorted(find("value"), key=lambda index: names[index].lower() == "result") + find("test")
    value = [index for index in given_value or values if index not in test][:1]
    part = _named(names, options, "id_column") or find("serial", "id")[:1]
    part += find("lot") if part else find("lot", "place", "x", "y", "counter")
    part = part or [index for index in range(len(names)) if index not in test + value][:1]
    if not (test and value and part):
        if told:
            message = "a long table needs the columns id_column, test_name_column and value_column; name them"
            raise InputError(message, field="layout")
        return None
    legends = {each: found[0] for each in LEGENDS if (found := [i for i in find(each) if i not in part + value])}
    long = LongColumns(names, texts, value[0], test, part, legends)
    readings = int((long.attempts == 0).sum())
    return long if told or readings >= _TESTS_PER_PART * (long.parts.max() + 1) else None


def _named(names: Sequence[str], options: TableOptions, option: str) -> list[int]:
    name = getattr(options, option)
    if name is not None and name not in names and option != "id_column":
        raise InputError(f"{option} names {name!r}, which the data doesn't have", field=option, column=name)
    return [names.index(name)] if name in names else []
