"""The report of a lot, and its pictures."""

from typing import TYPE_CHECKING

import numpy as np

from lotwise.conditions import value_text
from lotwise.lattice.svg import diagram_svg
from lotwise.lots.exhibit import Histogram, SubgroupsExhibit
from lotwise.lots.result import GroupLimits, SubgroupsResult
from lotwise.reports.figures import chart, colour, data_url
from lotwise.reports.pages import render_page
from lotwise.tendency.picture import heatmap_png

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_ACROSS = 3
_LIMIT_ROWS = 15
_LABEL_LENGTH = 40


def page(result: SubgroupsResult, exhibit: SubgroupsExhibit) -> str:
    return render_page(
        "subgroups.html",
        result=result,
        exhibit=exhibit,
        colour=colour,
        limits={group.name: _most_telling(group.limits) for group in result.groups},
        histograms=exhibit.histograms and data_url(histograms(result, exhibit)),
        heat_map=exhibit.heat_map and data_url(heat_map(result, exhibit), "image/png"),
        lattice=data_url(lattice(result, exhibit)),
    )


def lattice(_result: SubgroupsResult, exhibit: SubgroupsExhibit) -> bytes:
    return diagram_svg(exhibit.diagram)


def heat_map(_result: SubgroupsResult, exhibit: SubgroupsExhibit) -> bytes:
    assert exhibit.heat_map is not None
    return heatmap_png(exhibit.heat_map.picture, exhibit.heat_map.sides if len(exhibit.sides) > 1 else None)


def histograms(_result: SubgroupsResult, exhibit: SubgroupsExhibit) -> bytes:
    across = min(len(exhibit.histograms), _ACROSS)
    down = -(-len(exhibit.histograms) // across)

    def draw(figure: "Figure") -> None:
        for place, histogram in enumerate(exhibit.histograms, 1):
            _draw_histogram(figure.add_subplot(down, across, place), histogram)
        figure.supylabel("parts", fontsize="medium")

    return chart(draw, width=3.4 * across, height=1.9 * down)


def _draw_histogram(axes: "Axes", histogram: Histogram) -> None:
    test, edges, tops = histogram.column, histogram.edges, histogram.counts.cumsum(axis=0)
    for side, (top, counts) in enumerate(zip(tops, histogram.counts, strict=True)):
        axes.stairs(top, edges, baseline=top - counts, fill=True, color=colour(side), linewidth=0)
    for index, cut in enumerate(histogram.cuts):
        _mark(axes, cut, value_text(cut), height=1 - 0.12 * (index % 3), ink="black")
    for limit in (test.lower, test.upper):
        if limit is not None and edges[0] <= limit <= edges[-1]:
            _mark(axes, limit, "spec", height=0.6, ink="#b42318")
    unit = f" ({test.unit})" if test.unit else ""
    beyond = f", {histogram.beyond:,} off the scale" if histogram.beyond else ""
    axes.set(xlabel=f"{test.name[:_LABEL_LENGTH]}{unit}{beyond}", ylim=(0, 1.2 * np.max(tops, initial=1)))
    axes.locator_params(axis="x", nbins=4)
    axes.locator_params(axis="y", nbins=4, integer=True)
    axes.ticklabel_format(axis="x", useOffset=False, scilimits=(-3, 5))


def _mark(axes: "Axes", value: float, text: str, height: float, ink: str) -> None:
    axes.axvline(value, color=ink, linestyle="--", linewidth=1)
    axes.annotate(text, (value, height), (4, 0), axes.get_xaxis_transform(), "offset points", va="top", color=ink)


def _most_telling(limits: list[GroupLimits]) -> list[GroupLimits]:
    """Of too many tests for a page, those with the most parts outside their limits."""
    return limits if len(limits) <= _LIMIT_ROWS else sorted(limits, key=lambda each: -each.outside)[:_LIMIT_ROWS]
