import io

import numpy as np
import pytest
from PIL import Image
from scipy.spatial.distance import cdist

from lotwise.errors import InputError
from lotwise.examples import example_lot
from lotwise.tables.build import table_of
from lotwise.tendency.analysis import TENDENCY
from lotwise.tendency.picture import heatmap_png, picture
from lotwise.tendency.results import TendencyOptions
from lotwise.tendency.vat import ivat_distances, squared_distances, vat_order

FAMILIES = {
    "normal": lambda z: z,
    "skewed": lambda z: np.exp(0.7 * z),
    "heavy-tailed": lambda z: z**3,
    "coarse": np.round,
    "flat": np.tanh,
}


def table(points):
    return table_of({f"T{test}": values for test, values in enumerate(points.T)})


def batches(sizes, tests=8):
    random = np.random.default_rng(0)
    centres = 6 * random.normal(size=(len(sizes), tests))
    return np.repeat(centres, sizes, axis=0) + random.normal(size=(sum(sizes), tests))


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)))


@pytest.mark.parametrize("seed", range(5))
def test_the_order_and_the_ivat_matrix_equal_their_definitions(seed):
    points = np.random.default_rng(seed).normal(size=(40, 3))
    distances = cdist(points, points)
    order, joins = vat_order(squared_distances(points))
    assert distances[order[0]].max() == distances.max()
    for placed in range(1, 40):
        assert distances[order[:placed], order[placed]].min() == distances[np.ix_(order[:placed], order[placed:])].min()
    for via in range(40):
        distances = np.minimum(distances, np.maximum.outer(distances[via], distances[via]))
    for positions in np.arange(40), np.arange(3, 35, 4):
        assert ivat_distances(joins, positions) == pytest.approx(distances[np.ix_(order[positions], order[positions])])


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(("parts", "tests"), [(300, 1), (600, 2), (200, 12), (40, 300)])
def test_a_pure_lot_is_one_group(family, parts, tests):
    random = np.random.default_rng(parts)
    points = FAMILIES[family](random.normal(size=(parts, tests)) + 0.6 * random.normal(size=(parts, 1)))
    assert TENDENCY(table(points)).result.suggested_groups == 1


@pytest.mark.parametrize("sizes", [[70, 30], [950, 50], [90, 60, 40, 25], [40] * 7])
def test_separate_batches_are_counted_and_stand_together(sizes):
    result = TENDENCY(table(batches(sizes))).result
    assert result.group_shares == pytest.approx(np.divide(sizes, sum(sizes)))
    assert np.count_nonzero(np.diff(np.repeat(np.arange(len(sizes)), sizes)[result.order])) == len(sizes) - 1


def test_a_few_outliers_are_no_group():
    assert TENDENCY(table(batches([200, 6]))).result.suggested_groups == 1


@pytest.mark.parametrize("max_parts", [2000, 80])
def test_order_of_rows_and_columns_and_units_change_nothing(max_parts):
    points, options = batches([120, 80]).round(), TendencyOptions(max_parts=max_parts)
    shuffle = np.random.default_rng(1).permutation(200)
    moved = table_of({f"T{test}": points[shuffle, test] * 10.0**-test + 5 for test in reversed(range(8))})
    before, after = TENDENCY(table(points), options).result, TENDENCY(moved, options).result
    assert points[before.order].tolist() == points[shuffle[after.order]].tolist()
    assert (len(before.order), before.sampled) == (min(max_parts, 200), max_parts < 200)
    assert before.group_shares == after.group_shares


@pytest.mark.parametrize("method", ["vat", "ivat"])
def test_the_heat_map_is_dark_within_batches_and_light_between(method):
    shades = pixels(heatmap_png(picture(batches([400, 400]), parts=700, method=method)))
    assert max(shades[:250, :250].mean(), shades[-250:, -250:].mean()) < 60 < 180 < shades[:250, -250:].mean()


def test_labels_colour_a_strip_above_the_map():
    outcome = TENDENCY(example_lot(labelled=True))
    strip = pixels(TENDENCY.files["heatmap.png"](outcome.result, outcome.exhibit))[0]
    assert np.count_nonzero(np.diff(strip, axis=0).any(axis=1)) == 1


@pytest.mark.parametrize("parts", [2, 3, 5])
def test_a_tiny_lot_has_a_picture(parts):
    outcome = TENDENCY(table_of({"T": np.arange(parts)}))
    assert outcome.result.suggested_groups == 1
    assert "data:image/png" in TENDENCY.report(outcome.result, outcome.exhibit)


@pytest.mark.parametrize("values", [[1, 1, 1], [np.nan] * 3, [4], ["a", "b", "a"]])
def test_a_table_without_distances_is_refused(values):
    with pytest.raises(InputError, match="no usable tests"):
        TENDENCY(table_of({"T": values}))


def test_parts_without_readings_are_left_out():
    readings = np.random.default_rng(0).normal(size=(6, 200))
    readings[:, :80] = np.nan
    result = TENDENCY(table_of({f"T{test}": values for test, values in enumerate(readings)})).result
    assert (result.suggested_groups, sorted(result.order)) == (1, list(range(80, 200)))
    assert "left out: 80" in result.notes[0]
