"""The ensemble of concepts from "MDL for FCA" (section 2.3): each concept votes for its most common class.

General concepts nearly all vote for the largest class, and can drown the precise ones. Where the classes overlap, they
are all that there is. So by default the training parts settle how precise a voter must be.
"""

from dataclasses import replace

import numpy as np

from lotwise.classifiers.code_tables import class_compressors, select_by_class, work_notes
from lotwise.classifiers.rules import sampled_rules
from lotwise.classifiers.schema import CONCEPTS, ClassifierOptions
from lotwise.classifiers.training import Examples, Learnt, voters
from lotwise.contexts.clarify import distinct_sets
from lotwise.contexts.derivation import extents_of, intents_of, joined
from lotwise.mdl.candidates import frequent_concepts
from lotwise.run import Run
from lotwise.sets import Sets

_PRECISIONS = (0.0, 0.6, 0.8, 0.95, 0.99, 1.0)
_CHECKED_ROWS = 500
_CLEAR_SHARE = 0.015  # of the checked rows; precise voters fit the training parts a little better by chance


def learn_concepts(examples: Examples, options: ClassifierOptions, run: Run) -> Learnt:
    intents, notes = _intents(examples, options, run)
    counts = examples.class_counts(intents, run)

    def learn(min_precision: float, min_length: int) -> Learnt:
        admitted = counts.max(axis=1) / counts.sum(axis=1) >= min_precision
        rows = np.flatnonzero(admitted & (intents.sizes() >= min_length))
        if options.selection == "mdl":
            return _selected(examples, intents.take(rows), options, run)
        return Learnt(voters(examples, intents.take(rows), counts[rows], options.voting))

    if options.min_precision is not None:
        best = learn(options.min_precision, 0)
    else:
        # Without the empty intent, a part that has no readings gets no vote.
        tried = [learn(min_precision, 1) for min_precision in _PRECISIONS]
        errors = np.array([examples.errors(each.ensemble, _CHECKED_ROWS, run) for each in tried])
        best = tried[np.argmax(errors <= errors.min() + _CLEAR_SHARE * min(len(examples.labels), _CHECKED_ROWS))]
    return replace(best, notes=notes + best.notes)


def _selected(examples: Examples, intents: Sets, options: ClassifierOptions, run: Run) -> Learnt:
    """The intents that some class's code table uses."""
    compressors = class_compressors(examples, options.effort, run)
    select_by_class(examples, compressors, intents, run)
    used = joined([compressor.table().in_use().itemsets for compressor in compressors], intents.universe)
    kinds = distinct_sets(joined([intents, used], intents.universe))[1]
    chosen = intents.take(np.flatnonzero(np.isin(kinds[: len(intents)], kinds[len(intents) :])))
    return Learnt(voters(examples, chosen, examples.class_counts(chosen, run), options.voting), work_notes(compressors))


def _intents(examples: Examples, options: ClassifierOptions, run: Run) -> tuple[Sets, list[str]]:
    """All the concepts, if they are few enough."""
    context, asked = examples.context, options.min_support or 1
    concepts, min_support = frequent_concepts(context, asked, options.max_concepts or CONCEPTS, run)
    run.check()
    if min_support == asked:
        return concepts.intents, []
    extents = extents_of(context, sampled_rules(examples, options.effort, run))
    generated = intents_of(context, extents.take(np.flatnonzero(extents.sizes() >= asked)))
    note = (
        f"There are too many concepts for all to vote. Those of {min_support:,} parts or more were taken, and those "
        "that the shortest rules generate. Raise max_concepts, or use fewer cuts."
    )
    return distinct_sets(joined([concepts.intents, generated], generated.universe))[0], [note]
