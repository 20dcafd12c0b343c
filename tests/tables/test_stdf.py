import numpy as np
import pytest

from lotwise.tables.read import read_file
from tests.tables.reading import flagged, limits, read, refusal, values
from tests.tables.stdf_writer import Stdf, example


@pytest.mark.parametrize("order", "<>")
def test_results_go_to_the_part_on_their_site_in_either_byte_order(order):
    table = read(example(order))
    assert table.ids().tolist() == ["002", "001", "003"]
    assert {column.name: values(table, column.name) for column in table.with_role("test")} == {
        "VTH": [2.5, 2.75, None],
        "leak": [None, 0.5, None],
        "IIL [DB0]": [None, None, 0.25],
        "IIL [8]": [None, None, 0.125],
    }
    assert flagged(table, "invalid_reading") == [0, 2]
    assert [column.name for column in table.with_role("context")] == ["lot", "head", "site", "hard_bin", "result"]
    assert table.categories("result").tolist() == ["fail", "pass", "pass"]


def test_a_tests_first_record_gives_its_unit_and_limits():
    assert list(limits(read(example())).values()) == [("V", 2, 3.5), ("A", None, 1), ("A", -1, 1), ("A", -1, 1)]


def test_tests_that_share_a_number_or_run_twice_are_kept_apart():
    file = Stdf()
    file.start()
    for value, name in enumerate(["a", "b", "b", "site"]):
        file.result(1, value + 0.5, name)
    file.finish("1")
    table = read(file.closed())
    assert table.readings(table.with_role("test")).ravel().tolist() == [0.5, 1.5, 2.5, 3.5]
    assert "more than one name" in table.notes[0]


@pytest.mark.parametrize(
    ("parts", "superseded"),
    [
        ([("W1", "1", (1, 1)), ("W1", "2", (1, 2)), ("W1", "3", (1, 1)), ("W2", "1", (1, 2))], [0]),
        ([(None, "1", (0, 0)), (None, "2", (0, 0)), (None, "3", (0, 0)), (None, "2", (0, 0))], [1]),
    ],
)
def test_a_retest_is_at_the_same_place_on_a_wafer_or_else_has_the_same_id(parts, superseded):
    file = Stdf()
    for wafer, part, place in parts:
        if wafer:
            file.wafer(wafer)
        file.start()
        file.result(1, 2.5, "VTH")
        file.finish(part, at=place)
    assert flagged(read(file.closed()), "superseded") == superseded


def test_a_file_cut_short_anywhere_is_refused_or_says_so():
    data = example()
    for length in range(4, len(data)):
        try:
            said = " ".join(read(data[:length]).notes)
        except ValueError as error:
            said = str(error)
        assert "cut short" in said or "parts may be missing" in said
    assert "cut short" in str(refusal(data[:-3]))


def test_the_public_samples_have_their_published_counts(reference_data):
    wafer = read_file(reference_data / "stdf" / "lot2.stdf.gz")
    measured = ~np.isnan(wafer.readings(wafer.with_role("test")))
    assert measured.shape == (74, 1569)
    assert measured.sum() + wafer.flags["invalid_reading"].sum() == 52_403
    assert (measured.any(axis=0).sum(), wafer.excluded().sum(), (wafer.values("hard_bin") == 1).sum()) == (
        784,
        113,
        1389,
    )
    part = read_file(reference_data / "stdf" / "d10_1.std")
    assert (len(part), len(part.with_role("test"))) == (1, 133)
