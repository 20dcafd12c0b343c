from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from lotwise.conditions import Condition
from lotwise.contexts.context import Context
from lotwise.contexts.decimals import short_decimal
from lotwise.contexts.scaling import GivenCut, ScalingOptions, context_of, scale
from lotwise.errors import InputError, TooLargeError
from lotwise.run import Run
from lotwise.tables.build import table_of, table_of_context
from lotwise.tables.table import Censored


def attributes(columns, roles=None, **options):
    return scale(table_of(columns, roles), ScalingOptions(**options), Run()).attributes


@given(st.floats(allow_nan=False), st.floats(allow_nan=False))
@example(1.0, 1.0000000000000002)
@example(0.0, 5e-324)
@example(-1.7e308, 1.7e308)
@example(1e308, 1.79e308)
def test_a_short_decimal_lies_in_any_gap(one, other):
    assume(one != other)
    low, high = sorted([one, other])
    assert low < short_decimal(low, high) <= high


def test_each_type_of_test_gives_its_attributes():
    columns = {"T": [1, 2, 8, 9], "ok": [True, False, True, True], "hue": ["red", None, "blue", "red"]}
    assert attributes(columns, bins=2) == ["hue=blue", "hue=red", "ok", "T>=5", "T<5"]


def test_a_label_makes_the_support_set_the_default():
    assert attributes({"T": [1, 3, 5, 7], "y": list("abbb")}, {"y": "label"}) == ["T>=2", "T<2"]


def test_quantiles_keep_equal_readings_together():
    assert attributes({"T": [0] * 19 + [10]}) == ["T>=5", "T<5"]
    assert attributes({"T": np.arange(8) * 2})[::2] == ["T>=3", "T>=7", "T>=11"]


def test_all_cuts_skips_gaps_within_a_class():
    columns = {"T": [0, 2, 4, 4, 6, 8], "y": list("aaabbb")}
    assert attributes(columns, {"y": "label"}, scaling="all_cuts")[::2] == ["T>=3", "T>=5"]
    assert attributes(columns, {"y": "ignored"}, scaling="all_cuts")[::2] == ["T>=1", "T>=3", "T>=5", "T>=7"]


def test_too_many_cuts_are_refused():
    with pytest.raises(TooLargeError, match="crosses"):
        attributes({"T": np.arange(20_000)}, scaling="all_cuts")


def test_transactions_and_a_table_of_flags_scale_alike():
    items = table_of_context(Context.from_transactions(["ba", "c", "", "a"]))
    flags = table_of({name: [name in row for row in ["ba", "c", "", "a"]] for name in "cdba"})
    first, second = (scale(table, ScalingOptions(), Run()) for table in (items, flags))
    assert (first.conditions, first.rows.tolist()) == (second.conditions, second.rows.tolist())


def test_a_context_agrees_with_each_of_its_conditions():
    random = np.random.default_rng(0)
    numbers = np.where(random.random((2, 21)) < 0.2, np.nan, random.integers(0, 5, (2, 21)))
    table = table_of({"a": numbers[0], "b": numbers[1], "hue": random.choice(["x", "y"], 21), "ok": numbers[0] > 2})
    items = table_of_context(Context.from_transactions(random.choice(list("pqr"), (21, 2))))
    table = replace(table, columns=table.columns + items.columns, items=items.items)
    table = replace(table, censored={"b": Censored(numbers[1] == 1, numbers[1] == 3)})
    conditions = [Condition(name, op, value) for name in "ab" for op in (">=", "<", "=") for value in (1, 2.5)]
    conditions += [Condition("hue", "=", value) for value in "yzxy"]
    conditions += [Condition(name, "=", value) for name in ("r", "ok", "p") for value in (True, False)]
    random.shuffle(conditions)
    assert ([table.meets(each) for each in conditions] == context_of(table, conditions).rows.dense().T).all()
    assert context_of(table, []).rows.tolist() == [[]] * 21


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "no usable tests"),
        ({"scaling": "support_set"}, "needs a label"),
        ({"scaling": "given"}, "needs cuts"),
        ({"scaling": "all_cuts", "bins": 3}, "bins applies to quantiles only"),
        ({"cuts": (GivenCut("U", 1),)}, "'U' is not a test"),
        ({"cuts": (GivenCut("T", np.nan),)}, "finite"),
    ],
)
def test_a_fault_is_named(options, message):
    with pytest.raises(InputError, match=message):
        attributes({"T": [1, 1, np.nan]}, **options)
