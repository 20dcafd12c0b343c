import numpy as np
import pytest

from lotwise.conditions import Condition
from lotwise.lots.analysis import SUBGROUPS
from lotwise.lots.formulas import formula_of
from tests.lots.lots import lot_of, readings, scattered

SITES = np.arange(120) % 4


def page(table):
    outcome = SUBGROUPS(table)
    return SUBGROUPS.report(outcome.result, outcome.exhibit)


@pytest.mark.parametrize(
    ("moved", "heading", "advice"),
    [
        (scattered(120), "Mixed lot", "Sort the parts"),
        (np.zeros(120), "No split detected", "This is no proof"),
        (SITES == 1, "Inconclusive", "Check the tester"),
    ],
)
def test_the_report_opens_with_the_verdict_and_what_to_do(moved, heading, advice):
    html = page(lot_of(readings(moved), site=SITES))
    assert html.index(f"<h1>{heading}</h1>") < html.index(advice) < html.index("<img")
    assert html.count("<img") == html.count('src="data:image') == 3


def test_names_from_the_data_stay_text():
    moved = scattered(120)
    tests = {f"<script>${name}$": values for name, values in readings(moved).items()}
    html = page(lot_of(tests, np.where(moved, "<b onclick=x>", "plain")))
    assert "<script>" not in html
    assert "<b onclick" not in html


def test_a_histogram_of_a_coarse_test_has_a_bar_for_each_level():
    [histogram] = SUBGROUPS(lot_of({"T1": np.repeat([0.1, 0.2, 0.3, 0.4, 90], [30, 60, 80, 30, 1])})).exhibit.histograms
    assert (histogram.counts.sum(axis=0).tolist(), histogram.beyond) == ([30, 60, 80, 30], 1)


def test_a_formula_joins_alternatives_and_quotes_text():
    rule = [[Condition("a", "=", 'x"),y')], [Condition("b", "=", False), Condition("c", "<", 2e-08)]]
    assert formula_of(rule, {"a": "A2", "b": "B2", "c": "C2"}, []) == (
        '=OR(EXACT(A2,"x""),y"),AND(ISNUMBER(C2),C2>-1E+30,C2<1E+30,OR(B2&""="0",B2&""="false"),C2<2E-08))'
    )
    assert formula_of([[]], {}, []) == "=TRUE"
