from xml.etree import ElementTree

import numpy as np
import pytest

from lotwise.contexts.context import Context
from lotwise.lattice.diagram import Diagram, diagram_of
from lotwise.lattice.edges import covering_edges
from lotwise.lattice.svg import diagram_svg
from lotwise.packing import pack, unpack
from lotwise.sets import Sets
from lotwise.tables.build import table_of_context
from lotwise.tables.table import Categories
from tests.measures.reference import all_intents


def diagram(rows, **settings):
    context = Context.from_transactions(rows)
    intents = Sets.from_lists(all_intents(context.rows.dense()), len(context.attributes))
    return unpack(pack(diagram_of(table_of_context(context), context, intents, **settings)), Diagram)


def texts(drawn):
    return [element.text for element in ElementTree.fromstring(diagram_svg(drawn)).iterfind(".//{*}text")]


@pytest.mark.parametrize("seed", range(4))
def test_edges_join_the_neighbours_among_any_concepts(seed):
    random = np.random.default_rng(seed)
    intents = [set(intent) for intent in all_intents(random.random((9, 70)) < 0.5) if random.random() < 0.4]
    expected = [
        [upper, lower]
        for upper, above in enumerate(intents)
        for lower, below in enumerate(intents)
        if above < below and not any(above < between < below for between in intents)
    ]
    assert covering_edges(Sets.from_lists(intents, 70)).tolist() == expected


def test_each_attribute_and_each_row_is_written_once():
    written = texts(diagram(["ad", "bc", "ad", "abcd", "ae", "ae"]))
    assert all(written.count(label) == 1 for label in [*"abcde", *(f"row {row}" for row in range(6))])


def test_a_large_lattice_shows_its_top_and_its_best_and_says_so():
    drawn = diagram(["bc", "ac", "ab"], scores=np.array([np.nan, *range(7)]), score_name="bond", limit=3)
    assert [node.score for node in drawn.nodes] == [None, 5, 6]
    assert texts(drawn)[0].startswith("The best 3 of 8 concepts, by bond.")


def test_classes_colour_the_concepts():
    drawn = diagram(["a", "a", "b"], classes=Categories(np.array([1, 1, 0], np.int32), ["fail", "pass"]))
    assert {"fail", "pass", "67% pass", "100% fail"} <= set(texts(drawn))


def test_names_stay_text():
    names = ["<b>&amp;</b>", 'a"\\N', "</svg>"]
    assert {*names, "bell "} <= set(texts(diagram([[name] for name in [*names, "bell\a"]])))


def test_no_concepts_make_an_empty_picture():
    assert texts(Diagram([], [], 0, None, []))[0] == "0 concepts."
