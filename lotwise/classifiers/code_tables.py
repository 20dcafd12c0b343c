"""The MDL classifier of "MDL for FCA" (section 3.2): a code table for each class, and the shortest code wins.

Every usage is raised by one, so that a table can code a condition that its class never met. A part's code also
spells its class, so a rare class needs more evidence.
"""

import numpy as np

from lotwise.classifiers.ensemble import Ensemble
from lotwise.classifiers.training import Examples, Learnt
from lotwise.contexts.derivation import joined
from lotwise.mdl.code_table import Compressor
from lotwise.mdl.slim import slim
from lotwise.run import Run

_WORK = 1e9  # for all the classes together


def learn_code_tables(examples: Examples, effort: float, seed: int, run: Run) -> Learnt:
    sizes = np.bincount(examples.labels, minlength=examples.classes)
    shares = (sizes + 1) / (sizes + 1).sum()
    tables, complete = [], True
    for label in range(examples.classes):
        budget = effort * _WORK * (shares[label] + 1 / examples.classes) / 2
        compressor = Compressor(examples.of_class(label), budget, run)
        complete &= slim(compressor, seed)
        run.check()
        tables.append(compressor.table())
    ensemble = Ensemble(
        conditions=examples.context.conditions,
        patterns=joined([table.itemsets for table in tables], len(examples.context.conditions)),
        predicts=np.repeat(np.arange(examples.classes), [len(table.itemsets) for table in tables]),
        classes=examples.classes,
        decision="shortest_code",
        bits=np.concatenate([np.log2((table.usage + 1).sum() / (table.usage + 1)) for table in tables]),
        class_bits=-np.log2(shares),
    )
    notes = [] if complete else ["A code table was still growing when its budget of work was spent; raise effort."]
    return Learnt(ensemble, complete, notes=notes)
