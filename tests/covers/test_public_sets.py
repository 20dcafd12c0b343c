"""The paper's public contexts. Those that take `best` seconds are run here with a fraction of its effort."""

import numpy as np
import pytest

from lotwise.covers.analysis import COVER
from lotwise.covers.results import CoverOptions
from lotwise.tables.read import read_file
from tests.covers.helpers import checked_cover


@pytest.fixture
def result_of(reference_data):
    return lambda name, **options: (
        COVER(read_file(reference_data / f"contexts/{name}.dat"), CoverOptions(**options)).result
    )


@pytest.mark.parametrize(
    ("name", "essential"),
    [("apj", 419), ("americas_small", 84), ("americas_large", 187), ("dna", 237), ("paleo", 0), ("chess", 1)],
)
def test_concise_finds_the_essential_concepts(result_of, name, essential):
    assert result_of(name, method="concise").essential == essential


@pytest.mark.parametrize(
    ("name", "size"), [("dna", 372), ("paleo", 145), ("breast-cancer", 107), ("mushroom", 105), ("chess", 113)]
)
def test_greess_gives_the_sizes_in_table_8(result_of, name, size):
    assert result_of(name, method="greess").size == size


def test_mushroom_has_the_stress_in_table_8(result_of):
    result = result_of("mushroom", method="concise")
    assert (result.neumann_stress, result.moore_stress) == pytest.approx((0.249, 0.566), abs=0.0025)


@pytest.mark.parametrize(
    ("name", "size"),
    [("apj", 453), ("americas_small", 178), ("americas_large", 398), ("dna", 366), ("paleo", 139), ("spect", 23)],
)
def test_best_proves_the_optimum(result_of, name, size):
    result = result_of(name)
    assert (result.size, result.optimal) == (size, True)


@pytest.mark.parametrize(("name", "size"), [("soybean-large", 87), ("mushroom", 96), ("chess", 59)])
def test_best_finds_a_small_cover_of_a_shuffled_context(reference_data, name, size):
    matrix, random = read_file(reference_data / f"contexts/{name}.dat").items.dense(), np.random.default_rng(0)
    assert len(checked_cover(random.permutation(random.permutation(matrix), axis=1), effort=0.1).intents) <= size


@pytest.mark.parametrize(
    ("name", "coverage", "size"), [("apj", 0.9, 267), ("apj", 0.5, 34), ("americas_small", 0.5, 1)]
)
def test_best_proves_partial_covers(result_of, name, coverage, size):
    result = result_of(name, coverage=coverage)
    assert (result.size, result.optimal) == (size, True)
