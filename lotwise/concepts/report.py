"""The report of `concepts`."""

from lotwise.concepts.results import ConceptsExhibit, ConceptsResult
from lotwise.lattice.svg import diagram_svg
from lotwise.measures.report import scores_page
from lotwise.reports.figures import data_url


def lattice_svg(_result: ConceptsResult, exhibit: ConceptsExhibit) -> bytes:
    assert exhibit.diagram is not None
    return diagram_svg(exhibit.diagram)


def report(result: ConceptsResult, exhibit: ConceptsExhibit) -> str:
    picture = data_url(lattice_svg(result, exhibit)) if exhibit.diagram else None
    return scores_page("concepts.html", exhibit.best, result=result, picture=picture)
