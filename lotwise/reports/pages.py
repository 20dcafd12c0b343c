"""HTML from templates. Everything is escaped, so users' text stays text."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


def _number(value: float | None, digits: int = 4) -> str:
    if value is None or value != value:
        return "–"
    return f"{value:,}" if isinstance(value, int) else f"{value:.{digits}g}"


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


_TEMPLATES = Environment(
    loader=PackageLoader("lotwise.reports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(number=_number, percent=_percent)


def render_page(template: str, **values: Any) -> str:
    """Fill a template. One that extends `base.html` needs `result`."""
    return _TEMPLATES.get_template(template).render(values)
