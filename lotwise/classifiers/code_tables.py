"""The MDL classifier of "MDL for FCA" (section 3.2): a code table for each class, and the shortest code wins.

The patterns that compress a class best are often common in the other classes too. So Krimp first chooses each table
from the class's own decision rules. Such tables count correlated attributes as separate evidence. Where that causes
errors, Slim goes on to join them, and its tables are kept if they clearly err less.
"""

import math

import numpy as np

from lotwise.classifiers.ensemble import Ensemble
from lotwise.classifiers.rules import sampled_rules
from lotwise.classifiers.schema import ClassifierOptions
from lotwise.classifiers.training import Examples, Learnt, majority
from lotwise.contexts.derivation import joined
from lotwise.mdl.code_table import Compressor
from lotwise.mdl.krimp import candidate_order, krimp
from lotwise.mdl.slim import slim
from lotwise.run import Run
from lotwise.sets import Sets

_WORK = 1e9  # for all the classes together
_CHECKED_ROWS = 20_000


def learn_code_tables(examples: Examples, options: ClassifierOptions, run: Run) -> Learnt:
    compressors = class_compressors(examples, options.effort, run)
    if options.candidates == "slim":
        return _grown_by_slim(examples, compressors, options.seed)
    select_by_class(examples, compressors, sampled_rules(examples, options.effort, run), run)
    by_rules = _learnt(examples, compressors)
    # Among cuts, Slim mostly learns that they imply each other, which is no help.
    cuts = sum(condition.op != "=" for condition in examples.context.conditions)
    if options.candidates == "rules" or 2 * cuts > len(examples.context.conditions):
        return by_rules
    errors = examples.errors(by_rules.ensemble, _CHECKED_ROWS, run)
    if not _clearly_fewer(0, errors):
        return by_rules
    by_joins = _grown_by_slim(examples, compressors, options.seed)
    return by_joins if _clearly_fewer(examples.errors(by_joins.ensemble, _CHECKED_ROWS, run), errors) else by_rules


def class_compressors(examples: Examples, effort: float, run: Run) -> list[Compressor]:
    """Half of the work is shared equally, and half by size."""
    classes = [examples.of_class(label) for label in range(examples.classes)]
    shares = [(len(rows) / len(examples.labels) + 1 / len(classes)) / 2 for rows in classes]
    return [Compressor(rows, effort * _WORK * share, run) for rows, share in zip(classes, shares, strict=True)]


def select_by_class(examples: Examples, compressors: list[Compressor], candidates: Sets, run: Run) -> None:
    """Krimp for each class, on the candidates in whose rows it is the most common."""
    counts = examples.class_counts(candidates, run)
    order = candidate_order(candidates, counts.max(axis=1), "standard")
    owners = majority(counts[order], examples.labels)
    for label, compressor in enumerate(compressors):
        krimp(compressor, candidates.take(order[owners == label]))


def work_notes(compressors: list[Compressor]) -> list[str]:
    spent = any(compressor.spent for compressor in compressors)
    return ["A code table was still growing when its work ran out; raise effort."] if spent else []


def _grown_by_slim(examples: Examples, compressors: list[Compressor], seed: int) -> Learnt:
    for compressor in compressors:
        slim(compressor, seed)
    return _learnt(examples, compressors)


def _learnt(examples: Examples, compressors: list[Compressor]) -> Learnt:
    """Every count is raised by one, so that a table can code a condition that its class never met."""
    tables = [compressor.table() for compressor in compressors]
    sizes = np.bincount(examples.labels, minlength=examples.classes) + 1
    ensemble = Ensemble(
        conditions=examples.context.conditions,
        patterns=joined([table.itemsets for table in tables], len(examples.context.conditions)),
        predicts=np.repeat(np.arange(examples.classes), [len(table.itemsets) for table in tables]),
        classes=examples.classes,
        decision="shortest_code",
        bits=np.concatenate([np.log2((table.usage + 1).sum() / (table.usage + 1)) for table in tables]),
        class_bits=np.log2(sizes.sum() / sizes),
    )
    return Learnt(ensemble, work_notes(compressors))


def _clearly_fewer(errors: int, others: int) -> bool:
    """At most half as many, and fewer by three standard deviations: larger tables also fit more by chance."""
    return 2 * errors <= others and others - errors > 3 * math.sqrt(others + errors)
