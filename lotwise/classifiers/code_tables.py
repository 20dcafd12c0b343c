"""The MDL classifier of "MDL for FCA" (section 3.2): a code table for each class, and the shortest code wins.

The patterns that compress a class best are often common in the other classes too. So by default Krimp chooses each
table from the class's own decision rules. Every usage is raised by one, so that a table can code a condition that its
class never met. A part's code also spells its class, so a rare class needs more evidence.
"""

from typing import NamedTuple

import numpy as np

from lotwise.classifiers.ensemble import Ensemble
from lotwise.classifiers.rules import sampled_rules
from lotwise.classifiers.schema import ClassifierOptions
from lotwise.classifiers.training import Examples, Learnt, majority
from lotwise.contexts.derivation import joined
from lotwise.mdl.code_table import CodeTable, Compressor
from lotwise.mdl.krimp import candidate_order, krimp
from lotwise.mdl.slim import slim
from lotwise.run import Run
from lotwise.sets import Sets

_WORK = 2e9  # for all the classes together


class ClassTables(NamedTuple):
    tables: list[CodeTable]
    notes: list[str]  # that the work ran out, if it did


def learn_code_tables(examples: Examples, options: ClassifierOptions, run: Run) -> Learnt:
    candidates = None if options.candidates == "slim" else sampled_rules(examples, options.effort, run)
    tables, notes = class_tables(examples, candidates, options, run)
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
    return Learnt(ensemble, notes)


def class_tables(examples: Examples, candidates: Sets | None, options: ClassifierOptions, run: Run) -> ClassTables:
    """Each class's table: by Krimp from the candidates in whose rows it is the most common, or without any by Slim."""
    if candidates is not None:
        counts = examples.class_counts(candidates, run)
        order = candidate_order(candidates, counts.max(axis=1), "standard")
        owners = majority(counts[order], examples.labels)
    tables, ended = [], True
    for label in range(examples.classes):
        rows = examples.of_class(label)
        share = (len(rows) / len(examples.labels) + 1 / examples.classes) / 2
        compressor = Compressor(rows, options.effort * _WORK * share, run)
        if candidates is None:
            ended &= slim(compressor, options.seed)
        else:
            ended &= krimp(compressor, candidates.take(order[owners == label]))
        run.check()
        tables.append(compressor.table())
    return ClassTables(tables, [] if ended else ["A code table was still growing when its work ran out; raise effort."])
