"""The analyses that the service offers. Routes, OpenAPI, warm-up and the contract tests all follow this list."""

from lotwise.analysis import AnyAnalysis
from lotwise.apply.analysis import APPLY
from lotwise.classifiers.analysis import CLASSIFIER
from lotwise.clones.analysis import CLONES
from lotwise.cobweb.analysis import COBWEB
from lotwise.concepts.analysis import CONCEPTS
from lotwise.contexts.analysis import BINARIZE
from lotwise.covers.analysis import COVER
from lotwise.lots.analysis import SUBGROUPS
from lotwise.mdl.analysis import MDL
from lotwise.measures.analysis import SCORE
from lotwise.tendency.analysis import TENDENCY

_OFFERED: list[AnyAnalysis] = [
    SUBGROUPS,
    APPLY,
    BINARIZE,
    CONCEPTS,
    SCORE,
    COVER,
    MDL,
    CLASSIFIER,
    CLONES,
    COBWEB,
    TENDENCY,
]
ANALYSES = {analysis.kind: analysis for analysis in _OFFERED}
