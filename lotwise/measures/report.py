"""The report of `score`."""

from dataclasses import fields

from lotwise.measures.items import ScoredConcept
from lotwise.measures.results import ScoreExhibit, ScoreResult
from lotwise.reports.pages import render_page


def report(result: ScoreResult, exhibit: ScoreExhibit) -> str:
    return scores_page("score.html", exhibit, result=result)


def scores_page(template: str, exhibit: ScoreExhibit, **values: object) -> str:
    columns = [scores.tolist() for scores in exhibit.scores.values()]
    concepts = list(zip(exhibit.texts, exhibit.supports.tolist(), *columns, strict=True))
    meanings = {field.name: field.metadata["description"] for field in fields(ScoredConcept)}
    return render_page(template, concepts=concepts, meanings=meanings, **values)
