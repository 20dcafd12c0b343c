"""The ensemble of concepts from "MDL for FCA" (section 2.3): each concept votes for its most common class."""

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


def learn_concepts(examples: Examples, options: ClassifierOptions, run: Run) -> Learnt:
    intents, notes = _intents(examples, options, run)
    voting, precision = options.voting or "majority", 1.0 if options.min_precision is None else options.min_precision
    ensemble = voters(examples, intents, voting, precision, run)
    if options.selection == "mdl":
        compressors = class_compressors(examples, options.effort, run)
        select_by_class(examples, compressors, ensemble.patterns, run)
        tables, cut_short = [compressor.table() for compressor in compressors], work_notes(compressors)
        selected = [table.itemsets.take(np.flatnonzero(table.itemsets.sizes() > 1)) for table in tables]
        selected.append(ensemble.patterns.take(np.flatnonzero(ensemble.patterns.sizes() == 1)))
        ensemble, notes = voters(examples, joined(selected, intents.universe), voting, 0, run), notes + cut_short
    return Learnt(ensemble, notes)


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
