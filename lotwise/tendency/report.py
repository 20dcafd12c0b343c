"""The tendency report and its heat map."""

from lotwise.reports.figures import COLOURS, data_url
from lotwise.reports.pages import render_page
from lotwise.tendency.picture import heatmap_png
from lotwise.tendency.results import TendencyExhibit, TendencyResult


def heatmap(_result: TendencyResult, exhibit: TendencyExhibit) -> bytes:
    return heatmap_png(exhibit.picture, exhibit.labels if len(exhibit.classes) <= len(COLOURS) else None)


def tendency_report(result: TendencyResult, exhibit: TendencyExhibit) -> str:
    legend = dict(zip(exhibit.classes, COLOURS, strict=False)) if len(exhibit.classes) <= len(COLOURS) else {}
    picture = data_url(heatmap(result, exhibit), "image/png")
    return render_page("tendency.html", result=result, picture=picture, legend=legend)
