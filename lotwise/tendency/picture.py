"""The heat map of a lot: a few numbers to store, drawn as a PNG on request."""

import io
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lotwise.arrays import Bytes, Floats, Ints
from lotwise.reports.figures import colour
from lotwise.tendency.vat import ivat_distances, on_grid, squared_distances, vat_order

Method = Literal["ivat", "vat"]

_SIDE = 600  # pixels
_STRIP = 14  # pixels of the strip that shows the groups
_BLACK, _WHITE = 0.02, 0.95  # quantiles of the distances, so that a few outliers don't take all the contrast


@dataclass(frozen=True, eq=False)
class Picture:
    """`rows` are the parts shown, in VAT order, and `joins` each one's distance to the nearest before it."""

    rows: Ints
    joins: Floats
    vat_shades: Bytes | None = None  # iVAT needs none: it is drawn from the joins


def sample_rows(rows: int, limit: int, seed: int) -> Ints:
    """At most `limit` of `range(rows)`, ascending."""
    return np.sort(np.random.default_rng(seed).choice(rows, min(rows, limit), replace=False))


def picture(points: Floats, *, seed: int = 0, parts: int = 400, method: Method = "ivat") -> Picture:
    """The picture of at most `parts` rows of `points`, which are standardised, gapless and in canonical order."""
    sample = sample_rows(len(points), parts, seed)
    squares = squared_distances(on_grid(points[sample]))
    order, joins = vat_order(squares)
    if method == "ivat":
        return Picture(sample[order], joins)
    drawn = order[_drawn_positions(len(order))]
    return Picture(sample[order], joins, _shades(np.sqrt(squares[np.ix_(drawn, drawn)].clip(0))))


def heatmap_png(picture: Picture, groups: Ints | None = None) -> bytes:
    """Dark cells join parts that are alike. `groups` gives a colour to each of `picture.rows`, or -1 for none."""
    from PIL import Image

    positions = _drawn_positions(len(picture.rows))
    shades = _shades(ivat_distances(picture.joins, positions)) if picture.vat_shades is None else picture.vat_shades
    image = Image.fromarray(shades).resize((_SIDE, _SIDE), Image.Resampling.NEAREST)
    if groups is not None:
        strip = Image.new("RGB", (len(positions), 1), "white")
        for x, group in enumerate(groups[positions].tolist()):
            strip.paste(colour(group) if group >= 0 else "white", (x, 0, x + 1, 1))
        framed = Image.new("RGB", (_SIDE, _SIDE + _STRIP + 2), "white")
        framed.paste(strip.resize((_SIDE, _STRIP), Image.Resampling.NEAREST))
        framed.paste(image, (0, _STRIP + 2))
        image = framed
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def _drawn_positions(parts: int) -> Ints:
    cells = min(parts, _SIDE)
    return np.arange(cells) * parts // cells


def _shades(distances: Floats) -> Bytes:
    between = distances[np.triu_indices(len(distances), 1)]
    black, white = np.quantile(between, [_BLACK, _WHITE]) if between.size else (0, 0)
    if black == white:
        black, white = 0, distances.max() or 1
    return np.asarray(np.interp(distances, [black, white], [0, 255]).round(), np.uint8)
