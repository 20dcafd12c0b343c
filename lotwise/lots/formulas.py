"""A rule as a spreadsheet formula for row 2, to be filled down beside the readings.

A spreadsheet takes a blank for 0, ranks any text above any number, and knows nothing of over-range codes. So each
reading is first checked to be a real one.
"""

from lotwise.conditions import Condition, Rule, value_text
from lotwise.lots.model import columns_in
from lotwise.tables.over_range import HUGE
from lotwise.tables.table import Table


def cells_of(table: Table, rule: Rule) -> dict[str, str]:
    """The cell of each column that the rule reads."""
    names = [column.name for column in table.columns]
    return {name: f"{_letters(names.index(name))}2" for name in columns_in([rule])}


def formula_of(rule: Rule, cells: dict[str, str], codes: list[float]) -> str:
    """
    >>> formula_of([[Condition("VTH", ">=", 2.9)]], {"VTH": "C2"}, [999.9])
    '=AND(ISNUMBER(C2),C2>-1E+30,C2<1E+30,C2<>999.9,C2>=2.9)'
    """
    alternatives = []
    for conditions in rule:
        numbers = dict.fromkeys(cells[each.column] for each in conditions if not isinstance(each.value, bool | str))
        guards = [guard for cell in numbers for guard in _guards(cell, codes)]
        terms = [_comparison(condition, cells[condition.column]) for condition in conditions]
        alternatives.append(_joined("AND", guards + terms) or "TRUE")
    return "=" + (_joined("OR", alternatives) or "FALSE")


def _letters(index: int) -> str:
    """
    >>> [_letters(index) for index in (0, 25, 26, 702)]
    ['A', 'Z', 'AA', 'AAA']
    """
    higher, last = divmod(index, 26)
    return (_letters(higher - 1) if higher else "") + chr(ord("A") + last)


def _number(value: float) -> str:
    return value_text(value).upper()


def _guards(cell: str, codes: list[float]) -> list[str]:
    smaller_codes = [f"{cell}<>{_number(code)}" for code in codes if abs(code) < HUGE]
    return [f"ISNUMBER({cell})", f"{cell}>{_number(-HUGE)}", f"{cell}<{_number(HUGE)}", *smaller_codes]


def _comparison(condition: Condition, cell: str) -> str:
    value = condition.value
    if isinstance(value, bool):
        return f'OR({cell}&""="{int(value)}",{cell}&""="{value_text(value)}")'
    if isinstance(value, str):
        quoted = value.replace('"', '""')
        return f'EXACT({cell},"{quoted}")'
    return f"{cell}{condition.op}{_number(value)}"


def _joined(function: str, terms: list[str]) -> str:
    return f"{function}({','.join(terms)})" if len(terms) > 1 else "".join(terms)
