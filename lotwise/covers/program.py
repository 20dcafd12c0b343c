"""The cover as an integer program over all concepts, for contexts that have few enough.

Choose the fewest concepts x so that the cells z that they cover weigh enough. Prices for the cells, from the linear
relaxation, give a lower bound and rule out most concepts. HiGHS gets the rest, if they are few.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lotwise.arrays import Floats, Indices, Ints
from lotwise.conditions import Condition
from lotwise.contexts.context import Context
from lotwise.contexts.derivation import extents_of
from lotwise.covers.bounds import least_cost, rounded_up
from lotwise.covers.cells import Core
from lotwise.covers.grid import rows_of, sets_of
from lotwise.covers.meter import Meter, running
from lotwise.mining.miner import mine
from lotwise.run import Run

_MAX_CELLS = 20_000
_MAX_CONCEPTS = 60_000
_MAX_AREA = 8_000_000  # of the grid, and of all its concepts together
# Past these HiGHS seldom finds a proof, and its first node, which cannot be interrupted, would delay a cancel.
_MAX_EXACT_ENTRIES = 20_000
_MAX_EXACT_LOAD = 150_000  # entries × entries for each cell
_STEPS_BETWEEN_BOUNDS = 25
_BALANCE = 6  # of the steps in prices to those in concepts, in units of a cell's mean price
_PATIENCE = 10  # bounds in a row that may gain next to nothing
# Local search has found the cover, or nearly. So the solver's work should go into the proof, with cheap nodes.
_HIGHS_OPTIONS = {
    "output_flag": False,
    "presolve": "off",
    "mip_rel_gap": 0.0,
    "mip_heuristic_effort": 0.0,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_root_reduced_cost": False,
    "mip_pscost_minreliable": 0,
    "mip_pool_soft_limit": 1,
    "mip_allow_restart": False,
}


@dataclass(frozen=True)
class Program:
    intents: list[Indices]
    incidence: sparse.csr_array  # concepts × cells
    weights: Ints
    needed: int


def program_of(core: Core, slack: int, run: Run) -> Program | None:
    """None when the concepts are too many or too large."""
    grid, cells, rows = core.grid, core.cells, rows_of(core.grid)
    if len(cells.rows) > _MAX_CELLS or len(rows) * rows.universe > _MAX_AREA:
        return None
    context = Context([Condition(str(column), "=", True) for column in range(rows.universe)], rows)
    concepts = mine(context, max_concepts=_MAX_CONCEPTS, run=run)
    if not concepts.complete or concepts.supports @ concepts.intents.sizes() > _MAX_AREA:
        return None
    numbers = np.full((rows.universe, len(rows)), -1, np.int16)
    numbers[cells.columns, cells.rows] = np.arange(len(cells.rows))
    intents = list(concepts.intents)
    boxes = (numbers[b[:, None], a] for a, b in zip(extents_of(context, concepts.intents), intents, strict=True))
    incidence = sets_of([box[box >= 0] for box in boxes], len(cells.rows)).sparse().astype(np.float64)
    weights = grid.row_weights[cells.rows] * grid.column_weights[cells.columns]
    return Program(intents, incidence, weights, int(weights.sum()) - slack)


def solve(program: Program, known: int, nodes: int, meter: Meter) -> tuple[list[Indices] | None, int]:
    """A cover of fewer than `known` concepts if one is found, and a lower bound."""
    bound, prices = _relax(program, known, meter)
    # Taking a concept raises the bound by as much as its cells are worth less than 1.
    useful = np.flatnonzero(bound + np.maximum(1 - program.incidence @ prices, 0) <= known - 1 + 1e-6)
    if not len(useful):
        return None, known
    entries = int(program.incidence[useful].nnz)
    if entries > _MAX_EXACT_ENTRIES or entries**2 / len(program.weights) > _MAX_EXACT_LOAD or meter.flag[0]:
        return None, rounded_up(bound)
    chosen, exact_bound = _branch_and_bound(program, useful, known - 1, nodes, meter)
    return [program.intents[index] for index in chosen] or None, max(rounded_up(bound), exact_bound)


def _bound_at(program: Program, prices: Floats) -> float:
    """Valid for any prices: what the needed cells cost, less what concepts are worth above 1 (Lagrange)."""
    excess = np.maximum(program.incidence @ prices - 1, 0).sum()
    return least_cost(prices, program.weights, program.needed) - float(excess)


def _relax(program: Program, goal: int, meter: Meter) -> tuple[float, Floats]:
    """The best bound that the prices reach, and those prices."""
    bounds, best_prices = [0.0], np.zeros(len(program.weights))
    for prices in _improving_prices(program, goal):
        meter.left[0] -= _STEPS_BETWEEN_BOUNDS * (20_000 + program.incidence.nnz + 10 * sum(program.incidence.shape))
        bounds.append(bounds[-1])
        for scaled in prices, prices / max((program.incidence @ prices).max(), 1):
            if (bound := _bound_at(program, scaled)) > bounds[-1]:
                bounds[-1], best_prices = bound, scaled
        settled = len(bounds) > _PATIENCE and bounds[-1] < bounds[-_PATIENCE] + 0.01
        if settled or rounded_up(bounds[-1]) >= goal or not running(meter):
            break
    return bounds[-1], best_prices


def _improving_prices(program: Program, goal: int) -> Iterator[Floats]:
    """Diagonally scaled primal-dual steps (Pock and Chambolle, 2011). `rate` prices the weight that is needed."""
    incidence, transposed = program.incidence, program.incidence.T
    weights, needed = program.weights / program.weights.mean(), program.needed / program.weights.mean()
    balance = _BALANCE * goal / len(weights)
    x_step, z_step = 1 / balance / np.maximum(incidence.sum(axis=1), 1), 1 / balance / (1 + weights)
    price_step, rate_step = balance / (incidence.sum(axis=0) + 1), balance / weights.sum()
    x, z, prices, rate = np.zeros(len(x_step)), np.ones(len(weights)), np.zeros(len(weights)), 0.0
    while True:
        for _ in range(_STEPS_BETWEEN_BOUNDS):
            old_x, old_z = x, z
            x = np.maximum(x - x_step * (1 - incidence @ prices), 0)
            z = np.clip(z - z_step * (prices - rate * weights), 0, 1)
            prices = np.maximum(prices + price_step * (2 * z - old_z - transposed @ (2 * x - old_x)), 0)
            rate = max(rate + rate_step * (needed - (weights * (2 * z - old_z)).sum()), 0)
        yield prices


def _branch_and_bound(program: Program, useful: Ints, most: int, nodes: int, meter: Meter) -> tuple[Ints, int]:
    """The fewest of the useful concepts that suffice, if `most` do, and a bound of at most `most + 1`."""
    import highspy

    count, cells = len(useful), len(program.weights)
    matrix = sparse.block_array(
        [
            [program.incidence[useful].T, -sparse.eye_array(cells)],
            [None, sparse.csr_array(program.weights[None, :])],
            [sparse.csr_array(-np.ones((1, count))), None],
        ],
        format="csr",
    )
    lower = np.append(np.zeros(cells), [program.needed, -most])
    solver, concepts = highspy.Highs(), np.arange(count, dtype=np.int32)
    for name, value in {**_HIGHS_OPTIONS, "mip_max_nodes": nodes}.items():
        solver.setOptionValue(name, value)
    solver.addVars(count + cells, np.zeros(count + cells), np.ones(count + cells))
    solver.changeColsCost(count, concepts, np.ones(count))
    solver.changeColsIntegrality(count, concepts, np.ones(count, np.uint8))
    solver.addRows(
        len(lower), lower, np.full(len(lower), np.inf), matrix.nnz, matrix.indptr, matrix.indices, matrix.data
    )
    solver.cbMipInterrupt.subscribe(lambda event: event.interrupt(bool(meter.flag[0])))
    solver.run()
    if solver.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
        return useful[:0], most + 1
    solution = solver.getSolution()
    chosen = useful[np.array(solution.col_value[:count]) > 0.5] if solution.value_valid else useful[:0]
    return chosen, rounded_up(np.clip(solver.getInfo().mip_dual_bound, 0, most + 1))
