"""Charts as SVG. Matplotlib loads on first use, since most processes never draw."""

import base64
import io
import threading
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#777777"]

_DRAWING = threading.Lock()  # matplotlib's settings and font cache are global


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def chart(draw: Callable[["Figure"], object], width: float = 7, height: float = 4) -> bytes:
    """The SVG of a figure, in inches, after `draw` has filled it."""
    import matplotlib
    from matplotlib.figure import Figure

    svg = io.BytesIO()
    with _DRAWING, matplotlib.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the browser draws the text, with its own fonts
        matplotlib.rcParams.update(
            {
                "text.parse_math": False,  # a column may be called `$x$`
                "svg.fonttype": "none",
                "svg.hashsalt": "lotwise",
                "font.size": 9,
                "axes.spines.top": False,
                "axes.spines.right": False,
            }
        )
        figure = Figure(figsize=(width, height), layout="constrained")
        draw(figure)
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return svg.getvalue()


def data_url(picture: bytes, media_type: str = "image/svg+xml") -> str:
    """For `<img src>`, so that a report is one file."""
    return f"data:{media_type};base64,{base64.b64encode(picture).decode()}"
