import numpy as np
import pytest

from lotwise.contexts.context import Context
from lotwise.errors import InputError, StoppedError
from lotwise.examples import example_lot, example_transactions
from lotwise.mdl.analysis import MDL
from lotwise.mdl.candidates import frequent_concepts
from lotwise.mdl.schema import MdlOptions
from lotwise.measures.names import MEASURES
from lotwise.run import Run
from lotwise.tables.build import table_of, table_of_context
from lotwise.tables.read import read_file
from tests.contract import items
from tests.mdl import reference


def transactions(rows):
    return table_of_context(Context.from_transactions(rows))


@pytest.mark.parametrize("method", ["slim", "krimp"])
def test_the_listed_table_rebuilds_the_data_in_the_reported_bits(method):
    table = example_transactions(200, 10, 0.6)
    rows = [frozenset(table.columns[item].name for item in row) for row in table.items]
    outcome = MDL(table, MdlOptions(method=method))
    patterns = items(outcome.lists["patterns"])
    listed = [frozenset(pattern["items"]) for pattern in patterns]
    assert reference.usages(rows, listed) == {frozenset(pattern["items"]): pattern["usage"] for pattern in patterns}
    assert outcome.result.bits == pytest.approx(reference.total_bits(rows, listed))
    keys = [(-len(itemset), -sum(itemset <= row for row in rows)) for itemset in listed]
    assert keys == sorted(keys) == [(-len(pattern["items"]), -pattern["support"]) for pattern in patterns]
    if method == "krimp":
        assert {itemset for itemset in listed if len(itemset) > 1} <= reference.intents(rows)


@pytest.mark.parametrize(
    ("name", "baseline", "best_slim"),
    [
        ("iris", 3231, 0.455),
        ("breast", 27245, 0.156),
        ("wine", 15007, 0.706),
        ("ticTacToe", 46262, 0.481),
        ("mushroom", 1113312, 0.187),
        ("led7", 107333, 0.274),
        ("pima", 26822, 0.311),
        ("nursery", 569388, 0.442),
    ],
)
def test_the_default_compresses_as_well_as_the_best_slim(reference_data, name, baseline, best_slim):
    result = MDL(read_file(reference_data / "lucs" / f"{name}.dat")).result
    assert round(result.baseline_bits) == baseline
    assert result.ratio <= best_slim


@pytest.mark.parametrize("order", ["standard", "area", "length", *MEASURES])
def test_every_order_finds_the_two_batches_of_a_lot(order):
    result = MDL(example_lot(labelled=True), MdlOptions(method="krimp", order=order, bins=2)).result
    assert result.complete
    assert result.ratio < 0.9


def test_neither_the_order_of_the_rows_nor_the_form_of_the_data_matters():
    table = example_transactions(100)
    cells = table.items.dense()[::-1]
    flags = table_of({column.name: cells[:, index] for index, column in enumerate(table.columns)})
    assert items(MDL(flags).lists["patterns"]) == items(MDL(table).lists["patterns"])


@pytest.mark.parametrize("method", ["slim", "krimp"])
@pytest.mark.parametrize("rows", [["a"], ["a", "a"], ["a", "b", "c", ""], [range(40)]])
def test_data_without_structure_keeps_its_length(rows, method):
    outcome = MDL(transactions(rows), MdlOptions(method=method))
    assert outcome.result.ratio <= 1
    assert outcome.result.complete
    assert "<img" in MDL.report(outcome.result, outcome.exhibit)


def test_constant_columns_are_no_usable_tests():
    with pytest.raises(InputError, match="no usable tests"):
        MDL(table_of({"T1": [1.0, 1.0, 1.0]}))


def test_an_explosion_of_concepts_stops_at_the_budget_and_says_so():
    table = transactions(np.delete(np.arange(30), row) for row in range(30))
    result = MDL(table, MdlOptions(method="krimp", max_concepts=1000)).result
    assert (result.complete, result.min_support, result.candidates) == (False, 28, 466)


def test_a_search_out_of_work_or_time_returns_what_it_has():
    class LateRun(Run):
        def time_is_up(self):
            return self.progress > 0

    table = example_transactions(2000, 30)
    assert not MDL(table, MdlOptions(effort=1e-4)).result.complete
    assert "time_limit" in MDL(table, run=LateRun()).result.notes[0]


def test_krimp_returns_a_table_when_the_time_runs_out_among_its_measures(monkeypatch):
    def mine_until_the_limit(context, min_support, most, run):
        found = frequent_concepts(context, min_support, most, run)
        run.flag[0] = 1
        return found

    monkeypatch.setattr("lotwise.mdl.analysis.frequent_concepts", mine_until_the_limit)
    result = MDL(example_transactions(), MdlOptions(method="krimp", order="stability")).result
    assert (result.complete, result.ratio) == (False, 1)


def test_a_canceled_search_stops():
    run = Run()
    run.cancel()
    with pytest.raises(StoppedError):
        MDL(example_transactions(), run=run)


def test_options_that_do_not_apply_are_refused():
    with pytest.raises(InputError, match="krimp only"):
        MdlOptions(order="area")
    with pytest.raises(InputError, match="needs a label") as error:
        MDL(example_lot(), MdlOptions(method="krimp", order="quality"))
    assert error.value.field == "order"


def test_the_report_keeps_names_as_text():
    outcome = MDL(transactions([["<b>", "$x$"]] * 9 + [["y"]] * 9))
    assert "$x$ and &lt;b&gt;" in MDL.report(outcome.result, outcome.exhibit)
