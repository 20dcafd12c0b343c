"""Names for columns, where the file's own are not unique."""

from collections import Counter
from collections.abc import Sequence

from lotwise.tables.wording import listed


def unique_names(names: Sequence[str]) -> tuple[list[str], list[str]]:
    """Names that differ, and a note if any had to change.

    >>> unique_names(["a", "b", "a"])[0]
    ['a', 'b', 'a (2)']
    """
    taken = set(names)
    if len(taken) == len(names):
        return list(names), []
    unique, renamed = [], []
    counts: dict[str, int] = {}
    for name in names:
        chosen = name
        while name in counts and chosen in taken:
            counts[name] += 1
            chosen = f"{name} ({counts[name]})"
        if chosen != name:
            renamed.append(chosen)
        counts.setdefault(name, 1)
        taken.add(chosen)
        unique.append(chosen)
    return unique, [f"Columns that repeat a name were kept apart, as {listed(renamed)}."]


def name_tests(numbers: Sequence[str], names: Sequence[str], notes: list[str]) -> list[str]:
    """A test goes by its name, with its number in front where two share a name.

    >>> name_tests("1234", ["VTH", "leak", "leak", ""], [])
    ['VTH', '2 leak', '3 leak', '4']
    """
    pairs = set(zip(numbers, names, strict=True))
    names_of, numbers_of = Counter(number for number, _ in pairs), Counter(name for _, name in pairs)
    if shared := sorted(number for number, count in names_of.items() if count > 1 and number):
        notes.append(f"Test number {listed(shared)} has more than one name, and each name is a column of its own.")
    return [
        name if name and numbers_of[name] == 1 else f"{number} {name}".strip() or "unnamed test"
        for number, name in zip(numbers, names, strict=True)
    ]
