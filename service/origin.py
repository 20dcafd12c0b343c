"""The line at the head of a report that ties it to its job and its data."""

import msgspec

from lotwise.reports.pages import render_page
from lotwise.tables.wording import listed
from schemas.records import AuditRecord

_HASH_DIGITS = 12
_MOST_METADATA, _LONGEST = 5, 80


def with_origin(report: str, record_json: bytes) -> str:
    record = msgspec.json.decode(record_json, type=AuditRecord)
    files = [f"{file.name or 'data'} (SHA-256 {file.sha256[:_HASH_DIGITS]}…)" for file in record.input.files]
    plain = [f"{name}: {value}" for name, value in record.metadata.items() if isinstance(value, str | int)]
    facts = [
        *(text[:_LONGEST] for text in plain[:_MOST_METADATA]),
        listed(files),
        f"job {record.job}",
        f"{record.completed_at:%Y-%m-%d %H:%M} UTC",
        f"Lotwise {record.versions['lotwise']}",
    ]
    return report.replace("<body>", "<body>\n" + render_page("origin.html", facts=facts), 1)
