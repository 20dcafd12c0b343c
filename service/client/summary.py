"""A result for a person at a terminal: its sentence, its figures, and its short tables."""

from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

_MAX_ROWS = 12
_MAX_COLUMNS = 6


def _is_plain(value: Any) -> bool:
    return not isinstance(value, list | dict | None)


def _number(value: float) -> str:
    """A short decimal, such as a cut, in full. Others rounded."""
    return f"{value:.12g}" if len(f"{value:.12g}") <= 10 else f"{value:.4g}"


def _text(value: Any) -> Text:
    """Users' text as text: no markup, and no control characters for the terminal to act on."""
    if isinstance(value, list):
        return Text(", ").join(map(_text, value))
    shown = _number(value) if isinstance(value, float) else "" if value is None else str(value)
    return Text("".join(character if character.isprintable() else " " for character in shown))


def _table(title: str, items: list[dict[str, Any]]) -> Table | None:
    def is_shown(value: Any) -> bool:
        return _is_plain(value) or (isinstance(value, list) and bool(value) and isinstance(value[0], str))

    columns = [name for name, value in items[0].items() if is_shown(value) and name != "formula"][:_MAX_COLUMNS]
    more = f"and {len(items) - _MAX_ROWS} more" if len(items) > _MAX_ROWS else None
    table = Table(title=title.replace("_", " "), title_justify="left", caption=more)
    for name in columns:
        table.add_column(name, overflow="fold")
    for item in items[:_MAX_ROWS]:
        table.add_row(*(_text(item.get(name)) for name in columns))
    return table if columns else None


def print_summary(result: dict[str, Any], first_pages: dict[str, list[dict[str, Any]]]) -> None:
    console = Console()
    console.print(_text(result["summary"]), style="bold")
    for name, value in result.items():
        if _is_plain(value) and name != "summary" and (name, value) != ("complete", True):
            console.print(Text(f"{name.replace('_', ' ')}: ") + _text(value))
    for name, value in (result | first_pages).items():
        if value and isinstance(value, list) and isinstance(value[0], dict) and (table := _table(name, value)):
            console.print(table)
    for note in result["notes"]:
        console.print(Text("note: ") + _text(note))
