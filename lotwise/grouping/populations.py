"""Decide whether a lot is one population."""

import numpy as np

from lotwise.grouping.findings import Populations, SplitEvidence, SupportingTest
from lotwise.grouping.rules import assign, describe_groups
from lotwise.run import Run
from lotwise.tables.table import Table


def find_populations(table: Table, *, min_size: int, forced: int | None, seed: int, run: Run) -> Populations:
    """Split the lot where two or more tests show the same wide gap."""
    run.check()
    sides: dict[bytes, list[SupportingTest]] = {}
    for column in (column for column in table.with_role("test") if column.type == "number"):
        values = table.values(column.name)
        ordered = np.sort(values[~np.isnan(values)])
        if len(ordered) < 2 * min_size:
            continue
        place = min_size + np.diff(ordered[min_size - 1 : len(ordered) - min_size + 1]).argmax()
        low, high = ordered[:place], ordered[place:]
        spread = max(low.std(), high.std())
        if spread and high.mean() - low.mean() > 5 * spread:
            shift = float(high.mean() - low.mean())
            side = values >= high[0] if len(high) < len(low) else values < high[0]
            test = SupportingTest(column=column.name, shift=shift, sigmas=shift / float(spread))
            sides.setdefault(side.tobytes(), []).append(test)
    splits, groups = [], np.zeros(len(table), np.int32)
    for key, tests in sides.items():
        if (len(tests) > 1 or forced) and not splits:
            groups = np.frombuffer(key, np.bool_).astype(np.int32)
            sizes = np.bincount(groups).tolist()
            splits = [SplitEvidence(sizes=sizes, tests=tests, separation=tests[0].sigmas, p_value=1.0, text="A gap.")]
    rules = describe_groups(table, groups)
    return Populations(
        verdict="mixed" if splits else "inconclusive",
        text="Several tests show the same gap." if splits else "No two tests show the same gap.",
        rules=rules,
        membership=assign(table, rules),
        splits=splits,
        candidates=[],
        outliers=np.zeros(len(table), np.bool_),
    )
