"""A diagram as SVG. Graphviz places blank boxes, and a template draws them, so that users' text stays text."""

import threading
import unicodedata
from typing import NamedTuple

import numpy as np

from lotwise.lattice.diagram import Diagram, DiagramNode
from lotwise.reports.figures import colour
from lotwise.reports.pages import render_page
from lotwise.tables.wording import counted

_LINE_HEIGHT, _LETTER_WIDTH, _PADDING, _POINTS_PER_INCH = 14, 6.7, 5, 72
_LONGEST_LINE = 30
_LAYOUT = threading.Lock()  # Graphviz keeps global state


class _Line(NamedTuple):
    text: str
    style: str


class _Box(NamedTuple):
    lines: list[_Line]
    width: float
    height: float
    fill: str


class _Layout(NamedTuple):
    width: float
    height: float
    centres: list[tuple[float, float]]
    curves: list[list[tuple[float, float]]]


def diagram_svg(diagram: Diagram) -> bytes:
    shown = sorted({node.majority for node in diagram.nodes if node.majority is not None})
    boxes = [_box(node, diagram, fill) for node, fill in zip(diagram.nodes, _fills(diagram), strict=True)]
    legend = [(_short(diagram.classes[code]), _tint(colour(code), 1.0)) for code in shown]
    captions = _captions(diagram)
    layout = _lay_out(boxes, diagram.edges)
    width = max(layout.width, *(_LETTER_WIDTH * len(caption) * 0.9 for caption in captions))
    values = {"boxes": boxes, "layout": layout, "legend": legend, "captions": captions, "width": width}
    return render_page("lattice.svg", line_height=_LINE_HEIGHT, padding=_PADDING, **values).encode()


def _captions(diagram: Diagram) -> list[str]:
    count = len(diagram.nodes)
    title = f"{counted(count, 'concept')}."
    if count < diagram.total:
        title = f"The best {count} of {diagram.total:,} concepts, by {diagram.score_name or 'support'}."
    if diagram.classes:
        title += " Colour is the majority class, paler where classes mix."
    elif diagram.score_name:
        title += f" Darker is higher {diagram.score_name}."
    return [title, "A concept has the attributes of those above it, and the rows of those below it."]


def _fills(diagram: Diagram) -> list[str]:
    if diagram.classes:
        return [_tint(colour(node.majority or 0), (node.homogeneity or 0) ** 3) for node in diagram.nodes]
    scores = np.array([node.score for node in diagram.nodes], np.float64)
    low, high = np.fmin.reduce(scores, initial=np.inf), np.fmax.reduce(scores, initial=-np.inf)
    strengths = np.nan_to_num((scores - low) / (high - low)) if low < high else np.zeros(len(scores))
    return [_tint(colour(0), strength) for strength in strengths]


def _tint(full: str, strength: float) -> str:
    """From white at 0 to a shade at 1 on which black text is still easy to read."""
    return "#" + bytes(round(255 - 0.55 * strength * (255 - channel)) for channel in bytes.fromhex(full[1:])).hex()


def _short(text: str) -> str:
    """At most a line, without the control characters that XML forbids. The end of an attribute holds its cut."""
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    return text if len(text) <= _LONGEST_LINE else f"{text[: _LONGEST_LINE - 14]}…{text[-13:]}"


def _box(node: DiagramNode, diagram: Diagram, fill: str) -> _Box:
    lines = [_Line(_short(name), "attribute") for name in node.attributes]
    if unlisted := node.attribute_count - len(node.attributes):
        lines.append(_Line(f"and {unlisted:,} more", "figure"))
    lines.append(_Line(counted(node.support, "row"), "figure"))
    if node.majority is not None:
        lines.append(_Line(f"{node.homogeneity:.0%} {_short(diagram.classes[node.majority])}", "figure"))
    if node.score is not None:
        lines.append(_Line(f"{node.score:.3g}", "score"))
    lines += [_Line(_short(name), "row") for name in node.rows]
    letters = max(sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in line.text) for line in lines)
    return _Box(lines, letters * _LETTER_WIDTH + 2 * _PADDING, len(lines) * _LINE_HEIGHT + 2 * _PADDING, fill)


def _lay_out(boxes: list[_Box], edges: list[tuple[int, int]]) -> _Layout:
    import pygraphviz

    def point(text: str) -> tuple[float, float]:
        x, y = map(float, text.split(","))
        return x, height - y

    with _LAYOUT:
        graph = pygraphviz.AGraph(directed=True, nodesep=0.14, ranksep=0.55)
        graph.node_attr.update(shape="box", fixedsize="true", label=" ")
        for index, box in enumerate(boxes):
            graph.add_node(index, width=box.width / _POINTS_PER_INCH, height=box.height / _POINTS_PER_INCH)
        graph.add_edges_from(edges, dir="none", tailport="s", headport="n")
        graph.layout("dot")
        width, height = map(float, graph.graph_attr["bb"].split(",")[2:])
        centres = [point(graph.get_node(index).attr["pos"]) for index in range(len(boxes))]
        curves = [[point(text) for text in graph.get_edge(*edge).attr["pos"].split()] for edge in edges]
    return _Layout(width, height, centres, curves)
