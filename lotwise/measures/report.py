"""The report of `score`."""

from dataclasses import fields

from lotwise.measures.items import ScoredConcept
from lotwise.measures.results import ScoreExhibit, ScoreResult
from lotwise.reports.pages import render_page


def report(result: ScoreResult, exhibit: ScoreExhibit) -> str:
    columns = [exhibit.scores[measure].tolist() for measure in result.measures]
    concepts = list(zip(exhibit.texts, exhibit.supports.tolist(), *columns, strict=True))
    meanings = {field.name: field.metadata["description"] for field in fields(ScoredConcept)}
    return render_page("score.html", result=result, concepts=concepts, meanings=meanings)
