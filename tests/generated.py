"""The files that derive from the code. `make generated` writes them, and a test fails when one is stale."""

import dataclasses
import json
import re
from pathlib import Path

import yaml

from lotwise.options import AnalysisOptions, choices_of
from lotwise.tables.options import TableOptions
from schemas.options import names_of
from service.app import create_app
from service.openapi import openapi_document
from workers.registry import ANALYSES
from workers.settings import Settings, variable

ROOT = Path(__file__).parent.parent


def options_table(shape, spell=str, without=()):
    lines = ["| Name | Default | Meaning |", "|---|---|---|"]
    for field in dataclasses.fields(shape):
        if field.name in without:
            continue
        default = "" if field.default in (None, (), "") else "required"
        if default and field.default is not dataclasses.MISSING:
            value = vars(field.default) if dataclasses.is_dataclass(field.default) else field.default
            default = f"`{value if isinstance(value, str) else json.dumps(value).removesuffix('.0')}`"
        choices = ", ".join(f"`{choice}`" for choice in choices_of(field.type))
        meaning = field.metadata["description"] + (f" Choices: {choices}." if choices else "")
        lines.append(f"| `{spell(field.name)}` | {default} | {meaning} |")
    return "\n".join(lines)


def with_table(path, table):
    pattern = re.compile(r"(?<=<!-- options -->\n).*?(?=<!-- /options -->)", re.DOTALL)
    text, count = pattern.subn(lambda _: table + "\n", path.read_text())
    assert count == 1, path
    return text


def generated_files():
    document = openapi_document(create_app(Settings(redis_url="redis://localhost")))
    tables = {
        "operations.md": options_table(Settings, variable),
        "api.md": options_table(AnalysisOptions),
        "input-formats.md": options_table(TableOptions),
    }
    for kind, analysis in ANALYSES.items():
        tables[f"analyses/{kind}.md"] = options_table(analysis.options, without=names_of(AnalysisOptions))
    files = {ROOT / "docs" / name: with_table(ROOT / "docs" / name, table) for name, table in tables.items()}
    return files | {ROOT / "openapi.yaml": yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=120)}


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text)
