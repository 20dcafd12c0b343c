"""What may come with the data, besides options."""

from dataclasses import dataclass
from typing import Any

import msgspec

from lotwise.errors import InputError
from lotwise.options import Options, option

_MAX_METADATA_BYTES = 16_384


@dataclass(frozen=True, kw_only=True)
class JobExtras(Options):
    webhook: str | None = option(None, "A URL that gets a signed POST when the job ends.")
    metadata: dict[str, Any] | None = option(None, "Your own JSON object of up to 16 KiB, kept with the job.")

    def __post_init__(self) -> None:
        if len(self.metadata_json) > _MAX_METADATA_BYTES:
            raise InputError(f"metadata must be at most {_MAX_METADATA_BYTES:,} bytes of JSON", field="metadata")

    @property
    def metadata_json(self) -> bytes:
        return msgspec.json.encode(self.metadata or {})
