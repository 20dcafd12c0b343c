"""The COBWEB report and its picture of the tree."""

from typing import TYPE_CHECKING

from lotwise.cobweb.results import CobwebExhibit, CobwebResult, ProbabilisticConcept
from lotwise.reports.figures import COLOURS, chart, colour, data_url
from lotwise.reports.pages import render_page

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_NAMED_SHARE = 0.025  # of the parts, for a bar to have room for its number
_ROOT_COLOUR = "#d0d7de"


def tree_svg(result: CobwebResult, exhibit: CobwebExhibit) -> bytes:
    """An icicle plot: each concept is a bar under its parent, as wide as its number of parts."""
    nodes, total = result.nodes, result.nodes[0].size
    depths, lefts = [node.depth for node in nodes], _left_edges(nodes)

    def draw(figure: "Figure") -> None:
        axes = figure.add_subplot(xlim=(0, total), ylim=(max(depths) + 0.5, -0.5), xlabel="parts", ylabel="depth")
        sizes, colours = [node.size for node in nodes], _colours(nodes, _legend(exhibit))
        axes.barh(depths, sizes, 1, lefts, color=colours, edgecolor="white", alpha=0.7)
        axes.set_yticks(range(max(depths) + 1))
        for node, left in zip(nodes, lefts, strict=True):
            if node.size >= _NAMED_SHARE * total:
                axes.text(left + node.size / 2, node.depth, str(node.id), ha="center", va="center")

    return chart(draw, 9, 1 + 0.35 * max(depths))


def cobweb_report(result: CobwebResult, exhibit: CobwebExhibit) -> str:
    picture = data_url(tree_svg(result, exhibit))
    return render_page("cobweb.html", result=result, picture=picture, legend=_legend(exhibit), labelled=exhibit.classes)


def _legend(exhibit: CobwebExhibit) -> dict[str, str]:
    return dict(zip(exhibit.classes, COLOURS, strict=False)) if len(exhibit.classes) <= len(COLOURS) else {}


def _left_edges(nodes: list[ProbabilisticConcept]) -> list[int]:
    lefts, free = [0], {nodes[0].id: 0}
    for node in nodes[1:]:
        assert node.parent is not None
        lefts.append(free[node.parent])
        free[node.id], free[node.parent] = lefts[-1], lefts[-1] + node.size
    return lefts


def _colours(nodes: list[ProbabilisticConcept], legend: dict[str, str]) -> list[str]:
    """By majority class, or else by top-level concept."""
    colours, branch = [_ROOT_COLOUR], -1
    for node in nodes[1:]:
        branch += node.depth == 1
        colours.append(legend.get(node.majority or "", _ROOT_COLOUR) if legend else colour(branch))
    return colours
