"""The `concepts` analysis: every concept with enough rows, counted, listed or ranked."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from lotwise.analysis import Analysis, Outcome
from lotwise.concepts.options import ConceptsOptions
from lotwise.concepts.ranking import Leaders, top_concepts
from lotwise.concepts.report import lattice_svg, report
from lotwise.concepts.results import ConceptsExhibit, ConceptsResult, Edge
from lotwise.concepts.sieve import Kept, Scored, Sieve
from lotwise.contexts.context import Context
from lotwise.contexts.derivation import SetFamily
from lotwise.contexts.scaling import check_scaling, scale_with_notes
from lotwise.errors import StoppedError, TooLargeError
from lotwise.examples import example_lot, example_transactions
from lotwise.lattice.diagram import MAX_NODES, Diagram, diagram_of
from lotwise.lattice.edges import covering_edges
from lotwise.listings import Listing, listing
from lotwise.measures.items import ScoredConcept, concept_batch
from lotwise.measures.names import check_measures
from lotwise.measures.results import ScoreExhibit
from lotwise.mining.miner import MAX_CONCEPTS, Search
from lotwise.run import Run
from lotwise.tables.table import Table
from lotwise.tables.wording import counted

MAX_EDGE_CONCEPTS = 100_000
MAX_EXTENT_ROWS = 1_000_000_000
_ATTRIBUTES_FOR_A_CONCEPT = 30  # a list of long intents ends sooner, or it would fill the store


@dataclass(frozen=True, eq=False)
class _Found:
    count: int
    best: Scored
    parts: Callable[[], Iterable[Scored]] = tuple  # the list, spelled out only as it is read
    extent_rows: int = 0
    capped: bool = False


def _count(sieve: Sieve, search: Search) -> _Found:
    if sieve.options.thresholds:
        return _Found(sum(map(len, sieve.sift(search))), sieve.nothing())
    count = search.count()
    sieve.timed_out = not search.complete
    return _Found(count, sieve.nothing())


def _collect(sieve: Sieve, search: Search) -> _Found:
    cap, leaders = sieve.options.max_concepts, Leaders(sieve, MAX_NODES)
    parts: list[Kept] = []
    count, extent_rows, capped, room = 0, 0, False, _ATTRIBUTES_FOR_A_CONCEPT * max(cap, MAX_CONCEPTS)
    with closing(sieve.sift(search, math.inf if sieve.options.thresholds else cap + 1)) as found:
        for kept in found:
            sizes = sieve.speller.intent_sizes(kept.chunk)
            fits = (np.arange(len(kept)) < cap - count) & (np.cumsum(sizes) <= room)
            parts.append(listed := kept.where(fits))
            leaders.offer(listed)
            count, room = count + len(listed), room - int(sizes.sum())
            extent_rows += int(listed.chunk.kept_supports().sum())
            if capped := not fits.all():
                break

    def spelled_out() -> Iterator[Scored]:
        return (part for each in sieve.run.map(lambda kept: [*sieve.spell_out(kept)], parts) for part in each)

    return _Found(count, leaders.best(), spelled_out, extent_rows, capped)


def _rank(sieve: Sieve, size: int, min_support: int) -> _Found:
    best = top_concepts(sieve, size, min_support)
    count = len(best.intents)
    return _Found(count, best.slice(0, min(count, MAX_NODES)), lambda: [best], int(best.scores["support"].sum()))


def _concepts(submitted: Table, options: ConceptsOptions, run: Run) -> Outcome[ConceptsResult, ConceptsExhibit]:
    table = submitted.included()
    scaled = scale_with_notes(table, options, run)
    context, min_support = scaled.context, options.least_support(len(table))
    sieve = Sieve(table, context, options, run)
    if options.top_k:
        found = _rank(sieve, options.top_k, min_support)
    else:
        search = Search(context, min_support, run, sets_progress=True)
        found = _count(sieve, search) if options.count_only else _collect(sieve, search)
    if options.extents and found.extent_rows > MAX_EXTENT_ROWS:
        message = f"the extents hold more than {MAX_EXTENT_ROWS:,} rows in all; raise min_support, or use top_k"
        raise TooLargeError(message, field="extents")
    lists, notes = {}, scaled.notes
    if not options.count_only:
        lists["concepts"] = _listing(table, context, found, sieve)
    if options.lattice:
        edges, notes = _edges(found, sieve), notes + _edge_notes(found)
        lists |= {"edges": edges} if edges else {}
    result = ConceptsResult(
        summary=_summary(found, sieve, min_support),
        complete=not (found.capped or sieve.timed_out),
        notes=notes,
        count=found.count,
        rows=len(table),
        attributes=len(context.conditions),
        min_support=min_support,
        measures=options.scored_by,
        rank_by=options.criterion,
    )
    exhibit = ConceptsExhibit(_shown(context, found.best, options), _diagram(table, context, found, options))
    return Outcome(result, exhibit, lists, ["lattice.svg"] if options.lattice else [])


def _summary(found: _Found, sieve: Sieve, min_support: int) -> str:
    options, concepts = sieve.options, counted(found.count, "concept")
    which = f" with at least {counted(min_support, 'row')}" * (min_support > 0)
    which += " that meet the thresholds" * bool(options.thresholds)
    if options.top_k:
        summary = f"The best {concepts} by {options.criterion}, among those{which or ' of the lattice'}."
    else:
        summary = f"Found {concepts}{which}."
    if sieve.timed_out:
        return f"{summary} The search stopped at its time limit."
    return summary + " There are more: raise min_support or max_concepts, or use top_k or count_only." * found.capped


def _listing(table: Table, context: Context, found: _Found, sieve: Sieve) -> Listing:
    names = pa.array(context.attributes, pa.string())
    columns = SetFamily(context.columns) if sieve.options.extents else None
    for part in found.parts() if found.count else []:
        for start, extents in columns.batches(part.intents) if columns else [(0, None)]:
            some = part if extents is None else part.slice(start, start + len(extents))
            yield concept_batch(names, some.intents, some.scores, extents, table.positions)
    if not found.count:
        yield concept_batch(names, found.best.intents, found.best.scores)


def _edges(found: _Found, sieve: Sieve) -> Listing | None:
    if found.count > MAX_EDGE_CONCEPTS or sieve.timed_out:
        return None
    try:
        edges = covering_edges(Scored.joined([sieve.nothing(), *found.parts()]).intents, sieve.run)
    except StoppedError:
        sieve.timed_out = sieve.run.time_is_up()
        return None
    return listing(upper=edges[:, 0], lower=edges[:, 1])


def _edge_notes(found: _Found) -> list[str]:
    too_many = (
        f"There is no list of edges for more than {MAX_EDGE_CONCEPTS:,} concepts: raise min_support, or use top_k."
    )
    return [too_many] * (found.count > MAX_EDGE_CONCEPTS)


def _shown(context: Context, best: Scored, options: ConceptsOptions) -> ScoreExhibit:
    names = context.attributes if len(best.intents) else []
    texts = [" and ".join([names[each] for each in intent]) or "all rows" for intent in best.intents.tolist()]
    return ScoreExhibit(texts, best.scores["support"], {name: best.scores[name] for name in options.scored_by})


def _diagram(table: Table, context: Context, found: _Found, options: ConceptsOptions) -> Diagram | None:
    if not options.lattice:
        return None
    name = None if options.criterion == "support" else options.criterion
    scores = found.best.scores[name] if name else None
    return diagram_of(
        table, context, found.best.intents, scores=scores, score_name=name, classes=table.labels(), total=found.count
    )


def _check(table: Table, options: ConceptsOptions) -> None:
    check_scaling(table, options)
    check_measures(table, options.scored_by, options.positive)


def _examples() -> Iterator[tuple[Table, ConceptsOptions]]:
    yield example_transactions(), ConceptsOptions(extents=True, lattice=True)
    yield example_transactions(rows=200, items=400, density=0.01), ConceptsOptions(count_only=True)
    yield example_transactions(rows=6, items=100), ConceptsOptions(min_bond=0.2)
    yield example_lot(labelled=True), ConceptsOptions(top_k=5, rank_by="quality", bins=3, lattice=True)


CONCEPTS = Analysis(
    kind="concepts",
    question="Which groups of rows share which attributes?",
    options=ConceptsOptions,
    result=ConceptsResult,
    exhibit=ConceptsExhibit,
    compute=_concepts,
    report=report,
    examples=_examples,
    check=_check,
    lists={"concepts": ScoredConcept, "edges": Edge},
    files={"lattice.svg": lattice_svg},
)
