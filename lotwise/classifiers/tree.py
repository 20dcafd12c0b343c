"""Test theory's shallow decision trees (section 2 of the subgroup discovery paper).

A node asks one question: the side of a cut, whether a flag is raised, or the value of a text. A row with no answer
stops there without a result, as in the paper. The tree is grown greedily until its leaves are pure. An exhaustive
search then looks for a shallower one while its work lasts. Each leaf becomes a rule, and no row meets two.
"""

from collections import defaultdict
from functools import cache

import numpy as np

from lotwise.arrays import Bools, Floats, Ints
from lotwise.classifiers.schema import ClassifierOptions
from lotwise.classifiers.training import Examples, Learnt, voters
from lotwise.conditions import Condition
from lotwise.run import Run
from lotwise.sets import Sets

Path = tuple[int, ...]  # the attributes from the root to a leaf

_SEARCH_WORK = 2e4  # questions tried by the exhaustive search
_MAX_SEARCHED_ROWS = 4096


class _OutOfWorkError(Exception):
    pass


def learn_tree(examples: Examples, options: ClassifierOptions, run: Run) -> Learnt:
    cells, labels, weights = examples.decision_table()
    questions = questions_of(examples.context.conditions)
    paths = greedy_tree(cells, labels, weights, questions, options.max_depth, run)
    optimal = False
    if options.max_depth is None and len(cells) <= _MAX_SEARCHED_ROWS:
        paths, optimal = _ExhaustiveSearch(cells, labels, questions, options.effort * _SEARCH_WORK, run).improve(paths)
    leaves = Sets.from_lists(paths, cells.shape[1])
    counts = examples.class_counts(leaves, run)
    average_depth = float(np.average(leaves.sizes(), weights=counts.sum(axis=1)))
    return Learnt(voters(examples, leaves, counts), average_depth=average_depth, optimal=optimal)


def questions_of(conditions: list[Condition]) -> Ints:
    """For each attribute, the question that it answers."""
    numbers: dict[tuple[str, object], int] = {}
    keys = [(each.column, None if each.op == "=" else each.value) for each in conditions]
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int64)


def greedy_tree(
    cells: Bools, labels: Ints, weights: Ints, questions: Ints, max_depth: int | None, run: Run
) -> list[Path]:
    leaves: list[Path] = []
    by_class = (weights[:, None] * (labels[:, None] == np.arange(labels.max() + 1))).astype(np.float32)
    nodes: list[tuple[Path, Ints]] = [((), np.arange(len(cells)))]
    while nodes:
        run.check()
        path, rows = nodes.pop()
        answers = []
        if len(path) != max_depth and (labels[rows] != labels[rows[0]]).any():
            answers = _best_answers((by_class[rows].T @ cells[rows]).astype(np.float64), questions)
        nodes += [((*path, answer), rows[cells[rows, answer]]) for answer in answers]
        if not answers:
            leaves.append(path)
    return leaves


def _best_answers(counts: Floats, questions: Ints) -> list[int]:
    """The answers given to the question that tells most about the class for each bit asked, if any splits the rows.

    `counts` is by class and attribute.
    """
    given = counts.any(axis=0)
    branches = np.bincount(questions, given)
    if branches.max() < 2:
        return []
    answered = np.array([np.bincount(questions, of_class) for of_class in counts], np.float64)
    gains = _information(answered) - np.bincount(questions, _information(counts))
    scores = np.where(branches > 1, gains / np.log2(np.maximum(branches, 2)), -1.0)
    answers: list[int] = np.flatnonzero(given & (questions == scores.round(6).argmax())).tolist()
    return answers


def _information(counts: Floats) -> Floats:
    """The bits that it takes to name the classes of each column's rows."""
    totals = counts.sum(axis=0)
    return np.asarray(totals * np.log2(np.maximum(totals, 1)) - (counts * np.log2(np.maximum(counts, 1))).sum(axis=0))


class _ExhaustiveSearch:
    """Sets of rows are integers. Only questions that all of a node's rows answer are asked, so no row is lost."""

    def __init__(self, cells: Bools, labels: Ints, questions: Ints, work: float, run: Run) -> None:
        self._work, self._run = work, run
        self._everyone = (1 << len(cells)) - 1
        self._classes = [_as_integer(labels == label) for label in np.unique(labels)]
        self._questions: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for attribute, question in enumerate(questions.tolist()):
            self._questions[question].append((attribute, _as_integer(cells[:, attribute])))
        self._within = cache(self._find_within)

    def improve(self, paths: list[Path]) -> tuple[list[Path], bool]:
        """The shallowest tree found, and whether none is shallower."""
        try:
            for depth in range(max(map(len, paths))):
                if shallower := self._within(self._everyone, depth):
                    return shallower, True
        except _OutOfWorkError:
            return paths, False
        return paths, True

    def _find_within(self, rows: int, depth: int) -> list[Path]:
        """The leaves of a tree of at most this depth, and of the least depth at each node, or none."""
        if not depth:
            return [()] if any(rows & members == rows for members in self._classes) else []
        if shallower := self._within(rows, depth - 1):
            return shallower
        self._run.check()
        self._work -= len(self._questions)
        if self._work < 0:
            raise _OutOfWorkError
        return next(filter(None, (self._ask(rows, answers, depth) for answers in self._questions.values())), [])

    def _ask(self, rows: int, answers: list[tuple[int, int]], depth: int) -> list[Path]:
        branches = [(answer, rows & column) for answer, column in answers if rows & column]
        if len(branches) < 2 or sum(part for _, part in branches) != rows:
            return []
        paths: list[Path] = []
        for answer, part in branches:
            if not (below := self._within(part, depth - 1)):
                return []
            paths += [(answer, *path) for path in below]
        return paths


def _as_integer(rows: Bools) -> int:
    return int.from_bytes(np.packbits(rows, bitorder="little").tobytes(), "little")
