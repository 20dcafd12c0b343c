"""The clones report and its bubble chart."""

from typing import TYPE_CHECKING

from lotwise.clones.results import Bubbles, ClonesResult
from lotwise.reports.figures import chart, colour, data_url
from lotwise.reports.pages import render_page

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LABELS = 60  # on an axis
_LABEL_LENGTH = 32


def bubbles_svg(_result: ClonesResult, bubbles: Bubbles) -> bytes:
    """A bubble for each pair, whose area is its degree."""
    count = max(len(bubbles.attributes), 1)
    ticks = range(0, len(bubbles.attributes), -(-count // _LABELS))
    labels = [bubbles.attributes[tick][:_LABEL_LENGTH] for tick in ticks]
    full_area = min(max(520 / count, 7), 30) ** 2

    def draw(figure: "Figure") -> None:
        axes = figure.add_subplot(xlim=(-0.7, count - 0.3), ylim=(-0.7, count - 0.3), axisbelow=True)
        for index, (name, which) in enumerate(
            {"near clones": bubbles.degrees < 1, "clones": bubbles.degrees == 1}.items()
        ):
            areas = bubbles.degrees[which] * full_area
            axes.scatter(bubbles.a[which], bubbles.b[which], areas, colour(index), alpha=0.8, linewidths=0, label=name)
        axes.set_xticks(ticks, labels, rotation=90)
        axes.set_yticks(ticks, labels)
        axes.grid(color="#e4e8ec")
        for handle in axes.legend(loc="lower right").legend_handles:
            handle.set_sizes([60])  # type: ignore[union-attr]

    return chart(draw, 9, 9)


def clones_report(result: ClonesResult, bubbles: Bubbles) -> str:
    picture = data_url(bubbles_svg(result, bubbles)) if result.pair_count else None
    return render_page("clones.html", result=result, picture=picture, drawn=len(bubbles.degrees))
