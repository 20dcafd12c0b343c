"""Dates and times of day as seconds."""

import re

import numpy as np
import pandas as pd

from lotwise.arrays import Floats

_DATE = r"(?P<first>\d{4}|\d\d?)(?P<mark>[-/. ])(?P<month>\d\d?|[A-Za-z]{3})(?P=mark)(?P<last>\d{4}|\d\d?)"
_CLOCK = r"\d\d?:\d\d(?P<seconds>:\d\d(?P<fraction>\.\d+)?)?(?P<noon> ?[APap][Mm])?(?P<zone> ?(?:Z|UTC|[-+][\d:]+))?"
_TIME = re.compile(f"(?:{_DATE})?(?P<gap>^|[ T_]+|$)(?P<clock>{_CLOCK})?")
_SAMPLE = 20


def are_times(texts: list[str]) -> bool:
    """Whether the texts look like dates or times. 1.2.3 and 1-2-3 are too short to be dates."""
    sample = texts[:: len(texts) // _SAMPLE + 1]
    return bool(sample) and all(_TIME.fullmatch(text) and (len(text) >= 8 or ":" in text) for text in sample)


def seconds(texts: list[str]) -> Floats | None:
    """Seconds since 1970; None unless exactly one reading of day and month fits all the texts."""
    fitting: list[Floats] = []
    for pattern in _patterns(texts[0]):
        times = pd.to_datetime(texts, format=pattern, errors="coerce", utc=True)
        if not times.hasnans:
            fitting.append(times.as_unit("us").tz_localize(None).to_numpy().astype(np.int64) / 1e6)
    return fitting[0] if fitting and np.array_equal(fitting[0], fitting[-1]) else None


def _patterns(example: str) -> list[str]:
    match = _TIME.fullmatch(example)
    assert match is not None
    clock = ""
    if match["clock"]:
        clock = "%I:%M" if match["noon"] else "%H:%M"
        clock += (":%S" if match["seconds"] else "") + (".%f" if match["fraction"] else "")
        clock += (match["noon"][:-2] + "%p" if match["noon"] else "") + ("%z" if match["zone"] else "")
    if not match["first"]:
        return [clock]
    month, year = "%m" if match["month"].isdigit() else "%b", "%Y" if len(match["last"]) == 4 else "%y"
    if len(match["first"]) == 4:
        if match["mark"] == "-" and month == "%m" and not match["noon"]:
            return ["ISO8601"]
        orders = [("%Y", month, "%d")]
    else:
        day_first = month == "%b" or match["mark"] == "."
        orders = [("%d", month, year)] if day_first else [("%d", month, year), (month, "%d", year)]
    return [match["mark"].join(order) + match["gap"] + clock for order in orders]
