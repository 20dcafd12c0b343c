"""The cover as an integer program over all concepts, for contexts that have few enough.

Choose the fewest concepts x so that the cells z that they cover weigh enough. Prices for the cells, from the linear
relaxation, give a lower bound and rule out most concepts. HiGHS gets the rest, if they are few.
"""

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
_MAX_AREA = 8_000_000  # of all concepts together
_MAX_EXACT_ENTRIES = 20_000
_STEPS_BETWEEN_BOUNDS = 25
_BALANCE = 6  # of the steps in prices to those in concepts, in units of a cell's mean price


@dataclass(frozen=True)
class Program:
    intents: list[Indices]
    incidence: sparse.csr_array  # concepts × cells
    weights: Ints
    needed: int


def program_of(core: Core, slack: int, run: Run) -> Program | None:
    """None when the concepts are too many or too large."""
    grid, cells, rows = core.grid, core.cells, rows_of(core.grid)
    if len(cells.rows) > _MAX_CELLS:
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
    if program.incidence[useful].nnz > _MAX_EXACT_ENTRIES or meter.flag[0]:
        return None, rounded_up(bound)
    chosen, exact_bound = _branch_and_bound(program, useful, known - 1, nodes, meter)
    return [program.intents[index] for index in chosen] or None, max(rounded_up(bound), exact_bound)


def _bound_at(program: Program, prices: Floats) -> float:
    """Valid for any prices: what the needed cells cost, less what concepts are worth above 1 (Lagrange)."""
    excess = np.maximum(program.incidence @ prices - 1, 0).sum()
    return least_cost(prices, program.weights, program.needed) - float(excess)


def _relax(program: Program, goal: int, meter: Meter) -> tuple[float, Floats]:
    """The best bound and its prices, by diagonally scaled primal-dual steps (Pock and Chambolle, 2011)."""
    incidence, transposed, shares = program.incidence, program.incidence.T, program.weights / program.weights.mean()
    needed = program.needed / program.weights.mean()
    balance = _BALANCE * goal / len(shares)
    x_step, y_step = 1 / balance / np.maximum(incidence.sum(axis=1), 1), balance / (incidence.sum(axis=0) + 1)
    z_step, rate_step = 1 / balance / (1 + shares), balance / shares.sum()
    x, z, prices, rate = np.zeros(len(x_step)), np.ones(len(shares)), np.zeros(len(shares)), 0.0
    best = 0.0, prices
    while rounded_up(best[0]) < goal and running(meter):
        for _ in range(_STEPS_BETWEEN_BOUNDS):
            old_x, old_z = x, z
            x = np.maximum(x - x_step * (1 - incidence @ prices), 0)
            z = np.clip(z - z_step * (prices - rate * shares), 0, 1)
            prices = np.maximum(prices + y_step * (2 * z - old_z - transposed @ (2 * x - old_x)), 0)
            rate = max(rate + rate_step * (needed - (shares * (2 * z - old_z)).sum()), 0)
        meter.left[0] -= _STEPS_BETWEEN_BOUNDS * (30_000 + incidence.nnz + 10 * sum(incidence.shape))
        for scaled in prices, prices / max((incidence @ prices).max(), 1):
            best = max(best, (_bound_at(program, scaled), scaled), key=lambda pair: pair[0])
    return best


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
    for name, value in {"output_flag": False, "mip_max_nodes": nodes, "mip_rel_gap": 0.0}.items():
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
