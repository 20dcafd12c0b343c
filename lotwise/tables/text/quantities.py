"""Readings that are more than a plain number: `<0.01`, `50.00mOHM`, `1.234,5`."""

import re
import unicodedata
from decimal import Context, Decimal
from functools import lru_cache
from typing import NamedTuple

_PREFIXES = {"f": -15, "p": -12, "n": -9, "u": -6, "μ": -6, "m": -3, "k": 3, "K": 3, "M": 6, "G": 9}
_CAPITAL_PREFIXES = {"P": -12, "N": -9, "U": -6}
_SCALED = {"v": "V", "a": "A", "ohm": "Ohm", "ohms": "Ohm", "ω": "Ohm", "f": "F", "h": "H", "hz": "Hz", "s": "s"}
_SCALED |= {"sec": "s", "w": "W", "j": "J", "pa": "Pa"}
_UNSCALED = {"%", "ppm", "db", "dbm", "dbc", "lsb", "°", "°c", "°f", "c", "deg", "degc", "nm", "μm", "um", "mm", "cm"}
_UNSCALED |= {"mil", "mg", "g", "kg", "bar", "psi", "rpm", "lx", "lm", "cd", "mcd", "min", "kn"}
_BOUNDS = {"<": -1, "≤": -1, ">": 1, "≥": 1}
# Testers put a star after a failing reading, and SAP puts the minus sign after the number.
_QUANTITY = re.compile(
    r"(?:(?P<bound>[<>≤≥])=? ?)?(?P<sign>[-+]?)(?P<digits>[.,]?[0-9](?:[0-9.,]|[ '’](?=[0-9]{3}))*)"
    r"(?P<power>[eE][-+]?[0-9]{1,4})?(?P<late_sign>-?) ?(?P<unit>[^\d\s*-]{0,20}) ?\*?"
)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)([.,])[0-9]*)?")
_PLAIN = re.compile(r"[0-9]*([.,]?)[0-9]*")
_DOUBTFUL = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_LONGEST = 1000  # characters
_EXACT = Context(prec=_LONGEST)


class Unit(NamedTuple):
    """`power` is the prefix's power of ten. A prefix alone, as in 19.6n, has no `base`."""

    power: int = 0
    base: str = ""

    @property
    def text(self) -> str:
        return next((prefix for prefix, power in _PREFIXES.items() if power == self.power), "") + self.base

    def matches(self, other: "Unit") -> bool:
        return self.base == other.base or not self.base or not other.base


def known_unit(text: str) -> Unit | None:
    """
    >>> known_unit("mOHM"), known_unit("pA"), known_unit("MA"), known_unit("apples")
    (Unit(power=-3, base='Ohm'), Unit(power=-12, base='A'), Unit(power=-3, base='A'), None)
    """
    text = unicodedata.normalize("NFKC", text)
    prefix, base = text[:1], _SCALED.get(text[1:].lower())
    if text.lower() in _UNSCALED:
        return Unit(0, text)
    if text == "Pa" or (base is None and text.lower() in _SCALED):
        return Unit(0, _SCALED[text.lower()])
    if base is None:
        return Unit(_PREFIXES[text]) if text in _PREFIXES else None
    if prefix == "M" and base in ("V", "A", "s"):  # testers that write only capitals mean milli
        return Unit(-3, base)
    power = (_PREFIXES | _CAPITAL_PREFIXES).get(prefix)
    return None if power is None else Unit(power, base)


_known_suffix = lru_cache(maxsize=256)(known_unit)


def unit_of(text: str) -> Unit:
    return known_unit(text) or Unit(0, text)


class Quantity(NamedTuple):
    """A number as written. For 1,234 `doubt` holds the mark, and `number` takes it for a decimal mark."""

    number: Decimal
    unit: Unit | None
    bound: int  # -1 for <, 1 for >
    mark: str  # the decimal mark that it shows beyond doubt
    doubt: str

    def value(self, unit: Unit, marks: str) -> float:
        """The number in `unit`, rounded once. `marks` holds the decimal marks known to be in use."""
        thousands = 3 if self.doubt and marks and self.doubt not in marks else 0
        return float(self.number.scaleb(thousands + (self.unit.power - unit.power if self.unit else 0), _EXACT))


def quantity(text: str, own_unit: str = "") -> Quantity | None:
    """Read a cell, or give None. Its unit is a known one, or `own_unit`.

    >>> quantity("<50.00mOHM").value(Unit(0, "Ohm"), "."), quantity("1.234,5").value(Unit(), "")
    (0.05, 1234.5)
    """
    if len(text) > _LONGEST:
        return None
    match = _QUANTITY.fullmatch(unicodedata.normalize("NFKC", text).replace("−", "-").strip())
    if match is None:
        return None
    digits, suffix = match["digits"], match["unit"]
    unit = None if not suffix else unit_of(suffix) if suffix == own_unit else _known_suffix(suffix)
    if suffix and unit is None:
        return None
    if plain := _PLAIN.fullmatch(digits):
        mark, doubt = ("", plain[1]) if _DOUBTFUL.fullmatch(digits) and not match["power"] else (plain[1], "")
    elif grouped := _THOUSANDS.fullmatch(digits):
        mark, doubt = grouped[2] or {".": ",", ",": "."}.get(grouped[1], ""), ""
        digits = digits.replace(grouped[1], "")
    else:
        return None
    number = Decimal((match["sign"] or match["late_sign"]) + digits.replace(",", ".") + (match["power"] or ""))
    return Quantity(number, unit, _BOUNDS.get(match["bound"], 0), mark, doubt)
