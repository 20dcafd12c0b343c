import numpy as np
from hypothesis import strategies as st

from lotwise.conditions import Condition
from lotwise.contexts.context import Context
from lotwise.covers.methods import find_cover
from lotwise.covers.results import CoverOptions
from lotwise.run import Run
from lotwise.sets import Sets

METHODS = ["best", "concise", "grecond", "greess"]


def random_matrix(rows, columns, density, seed=0):
    return np.random.default_rng(seed).random((rows, columns)) < density


def matrices(rows, columns):
    densities = st.sampled_from([0.2, 0.5, 0.6, 0.7, 0.8])
    heights, widths = (st.sampled_from(range(most, 0, -1)) for most in (rows, columns))
    return st.builds(random_matrix, heights, widths, densities, st.integers(0, 10**6)).filter(np.any)


def context_of(matrix):
    return Context([Condition(str(column), "=", True) for column in range(matrix.shape[1])], Sets.from_dense(matrix))


def checked_cover(matrix, run=None, **options):
    """A cover, once it is known to hold true concepts, with true counts of new cells, and to reach its coverage."""
    cover, bare = find_cover(context_of(matrix), CoverOptions(**options), run or Run()), matrix.copy()
    for extent, intent, new_cells in zip(cover.extents.dense(), cover.intents.dense(), cover.new_cells, strict=True):
        assert (matrix[extent].all(axis=0) == intent).all()
        assert (matrix[:, intent].all(axis=1) == extent).all()
        assert bare[np.ix_(extent, intent)].sum() == new_cells > 0
        bare[np.ix_(extent, intent)] = False
    assert (
        cover.new_cells.sum() / matrix.sum() >= options.get("coverage", 1) > cover.new_cells[:-1].sum() / matrix.sum()
    )
    assert 1 <= cover.lower_bound <= len(cover.intents)
    return cover
