"""The analyses that the service offers. Routes, OpenAPI, warm-up and the contract tests all follow this list."""

from lotwise.analysis import AnyAnalysis
from lotwise.clones.analysis import CLONES
from lotwise.covers.analysis import COVER
from lotwise.mdl.analysis import MDL

_OFFERED: list[AnyAnalysis] = [
    COVER,
    MDL,
    CLONES,
]
ANALYSES = {analysis.kind: analysis for analysis in _OFFERED}
