"""The evidence in sentences."""

from lotwise.grouping.findings import CandidateSplit, SplitEvidence, SupportingTest
from lotwise.grouping.splits import Split
from lotwise.tables.wording import counted

_NAMED_TESTS = 3
_TOLD_SPLITS = 2


def _listed(tests: list[SupportingTest]) -> str:
    items = [f"{test.column} ({test.sigmas:.1f} sigma)" for test in tests[:_NAMED_TESTS]]
    if len(tests) > _NAMED_TESTS:
        items.append("further tests")
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]])) or "many tests, each only a little"


def evidence_of(split: Split, sizes: list[int]) -> SplitEvidence:
    larger, smaller = sizes
    chance = "p < 0.000001" if split.p_value < 1e-6 else f"p = {split.p_value:.2g}"
    text = (
        f"A gap sets {smaller:,} parts {split.separation:.1f} sigma apart from {larger:,} others ({chance}): "
        f"they differ in {_listed(split.tests)}."
    )
    separation, p_value = round(split.separation, 2), float(f"{split.p_value:.2g}")
    return SplitEvidence(sizes=sizes, tests=split.tests, separation=separation, p_value=p_value, text=text)


def doubt_about(split: Split) -> str:
    if split.established:
        return "The gap is clear, but this rule does not set apart enough parts for a group."
    if not split.clear:
        return "The gap is too shallow, or the parts are too few, to rule out chance."
    if split.sorted_by:
        return (
            f"The two sides meet at one value of {split.sorted_by} without mingling, so that reading may have chosen "
            "a trim code or a meter range."
        )
    if not split.visible:
        return "The gap shows only when tests are combined: no single test differs enough for a limit to rest on it."
    if split.lone:
        copies = " (and tests that repeat it)" * (len(split.shifted) > 1)
        return (
            f"Only {split.tests[0].column}{copies} shows the difference, "
            "so it may come from that measurement and not from a batch."
        )
    return "The dip between the two sides is too shallow to be sure that they are separate."


def mixed_text(splits: list[SplitEvidence], *, cut_short: bool) -> str:
    sentences = [split.text for split in splits[:_TOLD_SPLITS]]
    if len(splits) > _TOLD_SPLITS:
        sentences.append(f"There are {len(splits)} such gaps in all.")
    if cut_short:
        sentences.append("The search stopped there, and some groups could be divided further.")
    return " ".join(sentences)


def unmeasured_text(share: float) -> str:
    return f"Only {share:.0%} of the parts have enough readings to count towards the verdict."


def inconclusive_text(candidate: CandidateSplit) -> str:
    return f"The {candidate.size:,} parts with {candidate.text} may be a separate population. {candidate.reason}"


def homogeneous_text(parts: int, tests: int) -> str:
    return f"No gap was detected among {counted(parts, 'part')} on {counted(tests, 'usable test')}, alone or combined."


def too_few_text(parts: int, needed: int) -> str:
    return f"Too few parts to tell: {parts:,} have readings, and it takes {needed:,} to call a lot homogeneous."


NO_RULE_TEXT = "Many tests combined show a gap between the parts, but no short rule on the readings follows it."
NO_TESTS_TEXT = "There are no usable tests: a test must be numeric, and take three or more values."
