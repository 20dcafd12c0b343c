"""The report of `binarize`."""

from typing import TYPE_CHECKING

import numpy as np

from lotwise.contexts.files import NamedContext
from lotwise.contexts.results import BinarizeResult
from lotwise.reports.figures import chart, colour, data_url
from lotwise.reports.pages import render_page

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SHOWN = 100


def report(result: BinarizeResult, context: NamedContext) -> str:
    supports = np.bincount(context.rows.members, minlength=len(context.attributes))
    first_cut = len(context.attributes) - 2 * len(result.cuts)
    return render_page(
        "binarize.html",
        result=result,
        picture=_picture(result) if result.pairs and result.cuts else None,
        cuts=list(zip(result.cuts[:_SHOWN], supports[first_cut:].reshape(-1, 2).tolist(), strict=False)),
        others=list(zip(context.attributes[: min(first_cut, _SHOWN)], supports.tolist(), strict=False)),
        other_count=first_cut,
    )


def _picture(result: BinarizeResult) -> str:
    return data_url(chart(lambda figure: _draw(figure, result), height=2.8))


def _draw(figure: "Figure", result: BinarizeResult) -> None:
    left = (result.pairs or 0) - np.cumsum([0, *(cut.pairs or 0 for cut in result.cuts[:_SHOWN])])
    axes = figure.subplots()
    axes.plot(left, "o-", color=colour(0), markersize=4, clip_on=False)
    axes.set_yscale("symlog", linthresh=1)
    axes.set(xlabel="Cuts", ylabel="Pairs still together", ylim=(0, None))
    axes.locator_params(axis="x", integer=True)
