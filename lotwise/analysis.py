"""What an analysis declares. The routes, the OpenAPI document and the command line all derive from it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from lotwise.listings import Listing
from lotwise.options import AnalysisOptions, described
from lotwise.run import Run
from lotwise.tables.table import Table


@dataclass(frozen=True, kw_only=True)
class Result:
    """The start of every result. A result is a short summary; what grows with the data goes in a list."""

    summary: str = described("The answer, in a sentence or two.")
    complete: bool = field(default=True, metadata={"description": "False when a cap or the clock cut it short."})
    notes: list[str] = field(default_factory=list, metadata={"description": "What else a reader should know."})


OptionsT = TypeVar("OptionsT", bound=AnalysisOptions)
ResultT = TypeVar("ResultT", bound=Result)
ExhibitT = TypeVar("ExhibitT")


@dataclass(frozen=True)
class Outcome(Generic[ResultT, ExhibitT]):
    """All that a job leaves behind. The report and files are drawn on request, from `result` and `exhibit`."""

    result: ResultT
    exhibit: ExhibitT  # a dataclass of what the pictures need; it may hold arrays
    lists: Mapping[str, Listing] = field(default_factory=dict)
    files: Sequence[str] = ()  # which of the analysis's files this outcome has
    model: object | None = None  # a dataclass that `apply` takes back as JSON


@dataclass(frozen=True, kw_only=True)
class Analysis(Generic[OptionsT, ResultT, ExhibitT]):
    """Call it to run it: `SUBGROUPS(table).result.verdict`."""

    kind: str
    question: str  # what it answers, in one line
    options: type[OptionsT]
    result: type[ResultT]
    exhibit: type[ExhibitT]
    compute: Callable[[Table, OptionsT, Run], Outcome[ResultT, ExhibitT]]
    report: Callable[[ResultT, ExhibitT], str]
    # Small inputs that between them reach every kernel. Workers run them at start-up, as do the contract tests.
    examples: Callable[[], Iterable[tuple[Table, OptionsT]]]
    # Quick checks of the options against the columns, so that a submission is refused and no job is made.
    check: Callable[[Table, OptionsT], None] = lambda _table, _options: None
    lists: Mapping[str, type] = field(default_factory=dict)  # the dataclass that documents each list's items
    files: Mapping[str, Callable[[ResultT, ExhibitT], bytes]] = field(default_factory=dict)

    def __call__(
        self, table: Table, options: OptionsT | None = None, run: Run | None = None
    ) -> Outcome[ResultT, ExhibitT]:
        options, run = options or self.options(), run or Run()
        self.check(table, options)
        with run.limited_to(options.time_limit):
            outcome = self.compute(table, options, run)
        notes = list(dict.fromkeys([*table.notes, *outcome.result.notes]))
        return replace(outcome, result=replace(outcome.result, notes=notes))


AnyAnalysis = Analysis[Any, Any, Any]
