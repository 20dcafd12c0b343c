"""What `classifier` takes and gives."""

from dataclasses import dataclass
from typing import Literal

from lotwise.analysis import Result
from lotwise.arrays import Floats32
from lotwise.classifiers.ensemble import Voting
from lotwise.classifiers.model import Method
from lotwise.contexts.scaling import Method as Scaling
from lotwise.contexts.scaling import ScalingOptions
from lotwise.errors import InputError
from lotwise.options import described, option

CONCEPTS = 10_000

_METHODS_OF = {
    "candidates": ("mdl",),
    "selection": ("concepts",),
    "min_support": ("concepts",),
    "min_precision": ("concepts",),
    "max_concepts": ("concepts",),
    "voting": ("concepts", "rules"),
    "max_depth": ("tree",),
}


@dataclass(frozen=True, kw_only=True)
class ClassifierOptions(ScalingOptions):
    scaling: Scaling | None = option(
        None,
        "How numbers are cut. `cuts`, `bins` and `max_cuts` each imply their method. "
        "The default is a support set together with the cuts that tell most about the class.",
    )
    method: Method = option(
        "mdl",
        "`mdl` keeps a code table for each class, `concepts` lets concepts vote, `rules` finds a shortest rule for "
        "each part, and `tree` a shallow decision tree.",
    )
    folds: int = option(10, "Folds of the stratified cross-validation.", at_least=2, at_most=100)
    candidates: Literal["rules", "slim"] | None = option(
        None,
        "For `mdl`: build each code table from its class's shortest `rules`, or by `slim`. "
        "The default starts with rules, and goes on with Slim where that clearly errs less.",
    )
    selection: Literal["all", "mdl"] | None = option(
        None, "For `concepts`: `all` of them vote (the default), or only those that `mdl` selects."
    )
    min_support: int | None = option(None, "For `concepts`: the fewest rows of a concept (default 1).", at_least=1)
    min_precision: float | None = option(
        None,
        "For `concepts`: the least share of a concept's rows that are of its class. With 0 every concept votes, as in "
        "the paper. The default is the lowest of a few thresholds that does about best on the training parts.",
        at_least=0,
        at_most=1,
    )
    max_concepts: int | None = option(
        None,
        f"For `concepts`: the most concepts mined (default {CONCEPTS:,}). Beyond it, `min_support` is raised.",
        at_least=1,
        at_most=500_000,
    )
    voting: Voting | None = option(
        None,
        "For `concepts` and `rules`: the class with most votes (`majority`, the default), the class that all the "
        "votes are for (`unanimity`), or the first class with any vote (`priority`).",
    )
    priority: tuple[str, ...] = option(
        (), "For `priority` voting: the classes that come first. The others follow, the rarest first."
    )
    max_depth: int | None = option(None, "For `tree`: the most questions on a path.", at_least=1)
    effort: float = option(1.0, "Scales the work of each search.", above=0, at_most=1000)

    def __post_init__(self) -> None:
        super().__post_init__()
        for field, methods in _METHODS_OF.items():
            if getattr(self, field) is not None and self.method not in methods:
                message = f"{field} applies to the method {' or '.join(methods)}, not to {self.method}"
                raise InputError(message, field=field)
        if self.priority and self.voting != "priority":
            raise InputError("priority applies to priority voting only; set voting to priority", field="priority")


@dataclass(frozen=True, kw_only=True)
class ClassScore:
    name: str
    parts: int
    precision: float | None = described("The share of the held-out parts given this class that are of it.")
    recall: float = described("The share of its parts that were given it when held out.")


@dataclass(frozen=True, kw_only=True)
class ClassifierResult(Result):
    method: Method
    label: str
    parts: int = described("The parts with a label.")
    folds: int
    accuracy: float = described("The share of parts classed right when held out. An abstention counts as wrong.")
    accuracy_error: float = described("The binomial standard error of `accuracy`.")
    balanced_accuracy: float = described("The mean of the classes' recalls.")
    baseline_accuracy: float = described("The accuracy of always naming the most common class.")
    abstained: float = described("The share of held-out parts that got no class.")
    fold_accuracies: list[float]
    classes: list[ClassScore]
    confusion_matrix: list[list[int]] = described("Held-out parts by true class (rows) and given class (columns).")
    abstentions: list[int] = described("Held-out parts that got no class, by true class.")
    ensemble_size: int = described("The patterns of the model, which is learnt from all the parts.")
    rule_length: float | None = described("The mean number of conditions in a pattern.")
    depth: int | None = described("The most conditions in a pattern: the depth of a tree or of a rule system.")
    average_depth: float | None = described("For `rules` and `tree`: the mean length of a part's own rule or path.")
    optimal: bool | None = described("For `rules` and `tree`: whether `depth` is proven least for these attributes.")


@dataclass(frozen=True, kw_only=True)
class _MeasuredPattern:
    items: list[str]
    text: str = described("The items in words, less the bounds that a tighter one implies.")
    predicts: str = described("The class that it votes for, or whose code table it is in.")
    parts: int = described("The parts that meet it.")
    precision: float | None = described("The share of those parts that are of its class.")
    recall: float | None = described("The share of its class that meets it.")
    support: float = described("The share of all parts that meet it.")
    accuracy: float = described("The share of all parts that are of its class just when they meet it.")


@dataclass(frozen=True, kw_only=True)
class ClassifierPattern(_MeasuredPattern):
    """A pattern of the model, measured on the parts that it was learnt from."""

    precision_loss: float | None = described(
        "The precision that it can be expected to lose on new parts: what the folds' patterns of like size and "
        "precision lost on their held-out parts."
    )
    bits: float | None = described("For `mdl`: the length of its code.")


@dataclass(frozen=True, kw_only=True)
class FoldPattern(_MeasuredPattern):
    """A pattern that one fold learnt, measured on that fold's held-out parts."""

    fold: int
    training_precision: float | None
    precision_loss: float | None = described("`training_precision` minus `precision`.")


@dataclass(frozen=True, kw_only=True)
class HeldOutPart:
    row: int
    id: str | None
    flags: list[str]
    label: str
    fold: int
    predicted: str | None = described("The class given when its fold was held out, or null for an abstention.")


@dataclass(frozen=True, kw_only=True)
class ShownPattern:
    text: str
    predicts: str
    parts: int
    precision: float | None
    recall: float | None
    precision_loss: float | None


@dataclass(frozen=True, kw_only=True)
class Branch:
    depth: int
    text: str
    counts: list[int]  # by class
    leaves: int


@dataclass(frozen=True, kw_only=True)
class ClassifierExhibit:
    patterns: list[ShownPattern]  # the model's best, for each class
    losses: Floats32  # the folds' patterns × (training precision, training recall, precision loss)
    tree: list[Branch]  # the top of a tree, in preorder
