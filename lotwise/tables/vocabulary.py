"""The names that testers and spreadsheets give to columns, rows and missing readings."""

import re
from itertools import product
from typing import Literal

Meaning = Literal[
    "serial", "id", "counter", "lot", "place", "x", "y", "bin", "outcome", "time", "remark",
    "test", "test_number", "value", "unit", "lower", "upper",
]  # fmt: skip
RowLabel = Literal["unit", "lower", "upper", "aside"]

# These mean no reading in any column. In a column of numbers so do the others, which text may use as values.
MISSING = frozenset({"na", "n/a", "n.a.", "nan", "-nan", "null", "<na>", "nat", "?", "\\n", "#n/a", "#na", "#nv"})
MISSING |= {"#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!", "#wert!"}
MISSING_NUMBER = MISSING | {"-", "--", "---", "–", "—", ".", "*", "none", "nil", "missing", "nd", "n.d.", "nt", "k.a."}
OVER_RANGE = frozenset({"inf", "infinity", "∞", "over", "ovr", "ovf", "ol", "ovld", "overflow", "overrange", "under"})
PASS_OR_FAIL = frozenset({"pass", "fail", "passed", "failed", "ok", "nok", "ng", "io", "nio"})

_REMARK = re.compile(r"#(?![\dA-Z/]+[!?]?$)|//|```|~~~")  # but not #17 or #DIV/0!
_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum())


def plain(name: str) -> str:
    """
    >>> plain("Serial No."), plain("Hard_Bin#"), plain("#")
    ('serialno', 'hardbinno', 'no')
    """
    return name.lower().replace("#", "no").encode().translate(None, _PUNCTUATION).decode()


def _joined(*choices: str) -> set[str]:
    """Every name made of one word from each group. A dash is no word."""
    return {"".join(words).replace("-", "") for words in product(*map(str.split, choices))}


_NUMBER = "no nr num number id"
_LIMIT = "limit lim spec speclimit specificationlimit testlimit"
_LOW, _HIGH = "lower low lo min minimum", "upper high hi max maximum"
_LOWER = _joined(_LOW + " l", _LIMIT + " l") | _joined(_LIMIT, _LOW + " l") | _joined("lsl ltl ugw untergrenze")
_UPPER = _joined(_HIGH + " u h", _LIMIT + " l") | _joined(_LIMIT, _HIGH + " u h") | _joined("usl utl ogw obergrenze")
_PARTS = _joined("id pid part dut die chip device teil")
_UNIT = _joined("unit units uom einheit unité")

_COLUMNS: dict[Meaning, set[str]] = {
    "serial": _joined("serial serien sn ser barcode uid uuid ecid", "- nummer " + _NUMBER)
    | _joined("part dut die chip device unit sample board module specimen teil", "serial sn " + _NUMBER),
    "id": _PARTS | _joined("sample specimen object name"),
    "counter": _joined("no nr num number index idx row rowid rowno rownum rownumber rownames unnamed0 lfdnr")
    | _joined("seq sequence record run touchdown", "- " + _NUMBER)
    | _joined("test part dut", "order index seq sequence"),
    "lot": _joined("lot sublot wafer batch", "- name code " + _NUMBER) | _joined("los chargen", "nr nummer"),
    "place": _joined("site testsite head testhead socket slot tester station handler prober", "- name " + _NUMBER)
    | _joined("operator machine fixture program recipe product shift tray cavity loadboard", "- name " + _NUMBER)
    | _joined("die chip wafer", "x y row col column")
    | _joined("x y", "coord coordinate loc adr")
    | _joined("coord loc", "x y")
    | _joined("datecode source retest numtest totaltests"),
    "x": _joined("x xpos posx col column"),
    "y": _joined("y ypos posy"),
    "bin": _joined("- h s hw sw hard soft hardware software final", "bin", "- name code " + _NUMBER),
    "outcome": _joined("pf passfail passfg passflag pass fail passed failed status verdict judgement judge testresult"),
    "time": _joined("- test start end finish", "time date datetime timestamp")
    | _joined(
        "day ttime testt testtimems testtimes elapsed elapsedtime testedat createdat datum zeit uhrzeit zeitstempel"
    ),
    "remark": _joined("comment note remark", "- s") | _joined("bemerkung kommentar"),
    "test": _joined("test parameter param measurement characteristic variable item testitem", "- name txt text")
    | _joined("merkmal"),
    "test_number": _joined("test parameter param", _NUMBER) | _joined("tnum"),
    "value": _joined("value val result reading measured measuredvalue measvalue meas testvalue messwert wert"),
    "unit": _UNIT,
    "lower": _LOWER | _joined(_LOW),
    "upper": _UPPER | _joined(_HIGH),
}
_MEANINGS = {name: meaning for meaning, names in _COLUMNS.items() for name in names}

_ASIDES = _joined("bias cond condition force pin pins nominal target typ typical delay testtype format resolution")
_ASIDES |= _COLUMNS["test_number"] | _joined("testname parameter description")
_ASIDES |= _joined("- grand sub", "total totals sum summe gesamt") | _joined(
    "summary statistics end endoffile endofdata"
)
_ASIDES |= _joined("count mean average avg mittelwert median std stdev stddev sigma standarddeviation cp cpk ppk yield")
_ASIDES |= _joined("- total parts", "tested passed failed")
_ROWS: dict[RowLabel, set[str]] = {"unit": _UNIT, "lower": _COLUMNS["lower"], "upper": _COLUMNS["upper"]}
_ROWS["aside"] = _ASIDES
_LABELS: dict[str, RowLabel] = {name: label for label, names in _ROWS.items() for name in names}
_SURE_LABELS = _LOWER | _UPPER | _UNIT


def meaning(name: str) -> Meaning | None:
    """What a column of this name usually holds."""
    return _MEANINGS.get(plain(name))


def names_a_part(name: str) -> bool:
    """Whether a value that repeats under this name is surely the same part. Two animals may share a `name`."""
    return meaning(name) == "serial" or plain(name) in _PARTS


def row_label(cell: str) -> RowLabel | None:
    """What a row with this label holds in place of a part. An aside is a test condition or a statistic."""
    name = plain(cell)
    return _LABELS.get(name) or ("aside" if name.rstrip("0123456789") in ("bias", "cond", "condition") else None)


def is_remark(cell: str) -> bool:
    return bool(_REMARK.match(cell))


def is_sure_label(cell: str) -> bool:
    """`LSL` can only label a row, whereas `low` or `Max` may be a part's own value."""
    return plain(cell) in _SURE_LABELS
