"""The report of a cover: how coverage grows, and the first concepts."""

from textwrap import shorten
from typing import TYPE_CHECKING

import numpy as np

from lotwise.contexts.context import Context
from lotwise.covers.methods import Cover
from lotwise.covers.results import CoverExhibit, CoverResult, ShownConcept
from lotwise.mdl.wording import pattern_text
from lotwise.reports.figures import chart, colour, data_url
from lotwise.reports.pages import render_page

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SHOWN_CONCEPTS = 50
_SHOWN_CHARACTERS = 300


def exhibit_of(context: Context, cover: Cover) -> CoverExhibit:
    first = [
        ShownConcept(
            text=shorten(pattern_text(context.conditions, cover.intents[index].tolist()), _SHOWN_CHARACTERS),
            support=len(cover.extents[index]),
            essential=bool(cover.essential[index]),
        )
        for index in range(min(len(cover.intents), _SHOWN_CONCEPTS))
    ]
    return CoverExhibit(cover.new_cells, first)


def report(result: CoverResult, exhibit: CoverExhibit) -> str:
    covered = np.cumsum([0, *exhibit.new_cells]) / result.cells

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        axes.plot(100 * covered, color=colour(0), marker="o" if result.size <= _SHOWN_CONCEPTS else "", markersize=3)
        axes.axvline(result.lower_bound, color=colour(1), linestyle="--", label="Lower bound")
        axes.set(xlabel="Concepts", ylabel="Ones covered (%)", ylim=(0, 103))
        axes.locator_params(axis="x", integer=True)
        axes.legend(loc="lower center", frameon=False)

    concepts = zip(exhibit.first, exhibit.new_cells.tolist(), covered[1:].tolist(), strict=False)
    return render_page("cover.html", result=result, curve=data_url(chart(draw, height=3)), concepts=list(concepts))
