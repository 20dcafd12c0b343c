"""Run benchmark topics, and with `--write` put their tables into docs/benchmarks.md."""

import importlib
import itertools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from benchmarks.harness import Row

PAGE = Path(__file__).parent.parent / "docs" / "benchmarks.md"


def _line(cells: Iterable[object]) -> str:
    def text(cell: object) -> str:
        if isinstance(cell, float):
            return f"{cell:.3g}" if cell < 1000 else f"{cell:,.0f}"
        return f"{cell:,}" if type(cell) is int else "" if cell is None else str(cell)

    return "| " + " | ".join(map(text, cells)) + " |"


def _tables(rows: Iterable[Row]) -> Iterator[str]:
    for headings, table in itertools.groupby(rows, key=list):
        yield from ("", _line(headings), "|---" * len(headings) + "|")
        yield from (_line(row.values()) for row in table)


@click.command(help=__doc__)
@click.argument("topics", nargs=-1)
@click.option("--write", is_flag=True)
def main(topics: tuple[str, ...], write: bool) -> None:
    for topic in topics or re.findall(r"^## (\w+)$", PAGE.read_text(), re.MULTILINE):
        module = importlib.import_module(f"benchmarks.{topic}")
        lines = []
        for line in itertools.chain([f"## {topic}", "", str(module.__doc__).strip()], _tables(module.measure())):
            click.echo(line)
            lines.append(line)
        if write:
            sections = re.split(r"^(?=## )", PAGE.read_text(), flags=re.MULTILINE)
            by_heading = {section.partition("\n")[0]: section.strip() for section in sections}
            by_heading[lines[0]] = "\n".join(lines)
            PAGE.write_text("\n\n".join(by_heading.values()) + "\n")


if __name__ == "__main__":
    main()
