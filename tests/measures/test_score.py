import numpy as np
import pytest

from lotwise.conditions import Condition
from lotwise.contexts.context import Context
from lotwise.errors import InputError
from lotwise.measures.analysis import SCORE
from lotwise.measures.names import MEASURES
from lotwise.measures.requests import ScoreOptions
from lotwise.tables.build import table_of, table_of_context
from tests.contract import items
from tests.measures import reference

LOT = table_of(
    {
        "T": [1, 2, 3, 8, 9, np.nan],
        "V<1=x": [5, 1, 4, 2, 3, 0],
        "hue": ["r=1", "g", "g", "r=1", "g", "b"],
        "ok": [True, False, True, True, False, True],
        "y": list("pppfff"),
    },
    {"y": "label"},
)


def score(table=LOT, **options):
    return items(SCORE(table, ScoreOptions(**options)).lists["concepts"])


def test_intents_get_the_papers_scores_in_the_order_given():
    table = table_of_context(Context.from_transactions(["ad", "bc", "ad", "abcd", "ae", "ae"]))
    first, second = score(table, intents=(("a", "d"), ("a",)), measures=("stability", "separation"))
    assert (first["intent"], first["support"], first["stability"], first["separation"]) == (["a", "d"], 3, 0.75, 0.6)
    assert (second["stability"], second["text"]) == (21 / 32, "a = true")
    assert "bond" not in first


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("T>=2.925", [2, 3, 4]),
        ("T < 2.925", [0, 1]),
        ("T=8", [3]),
        ("V<1=x>=4", [0, 2]),
        ("hue=r=1", [0, 3]),
        ("hue=violet", []),
        ("ok", [0, 2, 3, 5]),
        ("ok=false", [1, 4]),
    ],
)
def test_an_attribute_name_selects_its_rows(name, rows):
    (concept,) = score(intents=((name,),), extents=True)
    assert (concept["extent"], concept["support"]) == (rows, len(rows))


def test_the_default_is_every_measure_that_the_data_allows():
    (concept,) = score(intents=(("T<5",),))
    assert all(concept[measure] is not None for measure in MEASURES)


def test_a_rule_with_alternatives_has_only_the_measures_of_its_rows():
    ok, low, high = Condition("ok", "=", True), Condition("T", "<", 2), Condition("T", ">=", 3)
    either, everything = score(rules=([[ok, low], [ok, high]], [[]]), extents=True, positive="f")
    points = reference.standardised(LOT.numbers.T)
    assert (either["intent"], either["extent"], either["stability"]) == (["ok"], [0, 2, 3], None)
    assert either["silhouette"] == pytest.approx(reference.silhouette(points, np.isin(range(6), [0, 2, 3])))
    assert either["quality"] == pytest.approx(0.5**0.5 * (1 / 3 - 1 / 2))
    assert (everything["support"], everything["silhouette"], everything["scatter"]) == (6, None, pytest.approx(1))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "nothing to score"),
        ({"intents": (("ok",),), "rules": ([[]],)}, "not both"),
        ({"rules": ([],)}, "at least one alternative"),
        ({"intents": (("U>=1",),)}, "not an attribute"),
        ({"intents": (("T",),)}, "not an attribute"),
        ({"intents": (("T>=high",),)}, "finite number"),
        ({"intents": (("hue<3",),)}, "holds text"),
        ({"intents": (("ok=maybe",),)}, "true or false"),
        ({"rules": ([[Condition("U", "<", 1)]],)}, "no column 'U'"),
        ({"rules": ([[]],), "measures": ("bond",), "positive": "f"}, "quality"),
        ({"rules": ([[]],), "measures": ("scatter",), "bins": 3}, "scaling affects only"),
    ],
)
def test_a_fault_is_named(options, message):
    with pytest.raises(InputError, match=message):
        score(**options)
