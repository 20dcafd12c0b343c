"""What the library raises. Each message is written for the person who sent the data."""


class InputError(ValueError):
    """The data or an option is at fault. `field` names an option; `line` counts from 1."""

    def __init__(
        self, message: str, *, field: str | None = None, line: int | None = None, column: str | None = None
    ) -> None:
        super().__init__(message)
        self.field = field
        self.line = line
        self.column = column


class TooLargeError(InputError):
    """The input is past a stated limit."""


class StoppedError(Exception):
    """The run was canceled, or reached its time limit with nothing to return."""
