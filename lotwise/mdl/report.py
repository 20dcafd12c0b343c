"""The report of `mdl`: the main patterns, and a map of the crosses that each one covers."""

from typing import TYPE_CHECKING

import numpy as np

from lotwise.contexts.clarify import distinct_sets
from lotwise.contexts.context import Context
from lotwise.mdl.code_table import CodeTable
from lotwise.mdl.covering import row_covers
from lotwise.mdl.schema import CodedPattern, MdlExhibit, MdlResult
from lotwise.reports.figures import COLOURS, chart, data_url
from lotwise.reports.pages import render_page

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PATTERNS, _ROWS, _ATTRIBUTES = 25, 300, 70
_SINGLE, _OTHER, _FIRST = 1, 2, 3
_PALETTE = ["#ffffff", "#e4e8ec", "#aab2bb", *COLOURS[:7]]


def exhibit_of(context: Context, table: CodeTable, texts: list[str]) -> MdlExhibit:
    lengths = table.itemsets.sizes()
    main = np.argsort(-table.usage * lengths * (lengths > 1), kind="stable")[: min(_PATTERNS, (lengths > 1).sum())]
    coloured = main[: len(_PALETTE) - _FIRST]
    shades = np.where(lengths > 1, _OTHER, _SINGLE).astype(np.uint8)
    shades[coloured] = _FIRST + np.arange(len(coloured))

    order = np.argsort(distinct_sets(context.rows)[1])
    rows = context.rows.take(order[np.linspace(0, len(order) - 1, min(_ROWS, len(order))).astype(np.int64)])
    covers = row_covers(rows, table.itemsets)
    cells = (covers.sparse().multiply(shades).tocsr() @ table.itemsets.sparse()).toarray().astype(np.uint8)
    # The attributes that show most, grouped by the first pattern that has them.
    shown = np.argsort(-(cells >= _OTHER).sum(axis=0) - 9 * (cells >= _FIRST).sum(axis=0), kind="stable")[:_ATTRIBUTES]
    shown = shown[np.lexsort([shown, *~table.itemsets.take(coloured).dense()[::-1, shown]])]
    uses = covers.sparse()[:, coloured].toarray()
    cells = cells[np.lexsort([np.arange(len(rows)), *~uses.T[::-1]])][:, shown]

    names, bits = context.attributes, table.code_bits
    patterns = [
        CodedPattern(
            items=[names[item] for item in table.itemsets[index]],
            text=texts[index],
            usage=table.usage.item(index),
            bits=bits.item(index),
            support=table.support.item(index),
        )
        for index in main.tolist()
    ]
    return MdlExhibit(patterns=patterns, coloured=len(coloured), attributes=[names[a] for a in shown], cells=cells)


def cover_svg(exhibit: MdlExhibit) -> bytes:
    def draw(figure: "Figure") -> None:
        from matplotlib.colors import ListedColormap

        axes = figure.subplots()
        palette = ListedColormap(_PALETTE)
        axes.imshow(exhibit.cells, palette, vmin=0, vmax=len(_PALETTE), aspect="auto", interpolation="none")
        names = [name if len(name) <= 30 else f"{name[:14]}…{name[-15:]}" for name in exhibit.attributes]
        axes.set_xticks(range(len(names)), names, rotation=90)
        axes.set_yticks([])
        axes.set_ylabel(f"{len(exhibit.cells)} rows")

    return chart(draw, 10, 5.5)


def report(result: MdlResult, exhibit: MdlExhibit) -> str:
    colours = _PALETTE[_FIRST : _FIRST + exhibit.coloured]
    return render_page("mdl.html", result=result, exhibit=exhibit, colours=colours, cover=data_url(cover_svg(exhibit)))
