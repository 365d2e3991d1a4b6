"""The control-flow tree of steps, and the definition of each name that they bind."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rulekit.check.values import Reads
from rulekit.check.visibility.argument_uses import Uses
from rulekit.diagnostics import Span
from rulekit.program import expr as e
from rulekit.program import steps as s
from rulekit.program.machine import Parameter


class ChangeCounts(NamedTuple):
    """Counts of the steps so far that may move cards, change a var or `next`, and pause."""

    cards: int = 0
    vars: int = 0
    questions: int = 0


class Placed(NamedTuple):
    step: s.Step
    span: Span
    moment: ChangeCounts


@dataclass(eq=False)
class Branch:
    """Steps that all run if one does. `guard` is what their condition read, at `moment`.

    Its `rivals` run instead of it: the other side of an `if`, or the steps of other cards. Only a
    root has `parameters`, which are its action's, or is `asked_in` or `put_off_in` other branches.
    """

    parent: "Branch | None" = None
    guard: Reads = field(default_factory=Reads)
    moment: ChangeCounts = field(default_factory=ChangeCounts)
    in_loop: bool = False
    rivals: Sequence["Branch"] = ()
    parameters: tuple[Parameter, ...] = ()
    steps: list[Placed] = field(default_factory=list)
    over_subsets: bool = False
    forks: list[tuple["Branch", "Branch"]] = field(default_factory=list)
    asked_in: "Branch | None" = None
    put_off_in: list[tuple["Branch", s.Later]] = field(default_factory=list)
    # For a `later` step: who knows each secret that put it off, and whether that was in a loop.
    put_off_by: Sequence[tuple[s.Audience, bool]] = ()

    def outwards(self) -> Iterator["Branch"]:
        branch: Branch | None = self
        while branch:
            yield branch
            branch = branch.parent

    @property
    def root(self) -> "Branch":
        return [*self.outwards()][-1]


class Heard(NamedTuple):
    """Something that seats notice if `branch` runs, after so many `questions`."""

    branch: Branch
    span: Span
    questions: int


class Origin(NamedTuple):
    """A slot holds `value` or, unless `whole`, some of its items."""

    value: e.Expr
    moment: ChangeCounts
    whole: bool


@dataclass
class ControlFlow:
    """The branches of all steps, with those that an option switches off and Program omits."""

    now: ChangeCounts = field(default_factory=ChangeCounts)
    origins: dict[int, Origin] = field(default_factory=dict)
    says: list[Heard] = field(default_factory=list)
    effects: list[tuple[Heard, s.Fire]] = field(default_factory=list)
    # A branch for each question, whose guard is what its list of players read.
    questions: list[Heard] = field(default_factory=list)
    # Each `later` step that asks nothing itself, with how many of `questions` came before it.
    laters: list[tuple[Heard, int]] = field(default_factory=list)
    # By index in Program.deferred: its root, and what stands for its being put off at all.
    put_off: dict[int, tuple[Branch, Uses]] = field(default_factory=dict)
    # By slot, for arguments and for given values.
    uses: defaultdict[int, Uses] = field(default_factory=lambda: defaultdict(Uses))
    # The arguments that are told as their uses decide, by where they are declared.
    arguments: list[tuple[Span, Parameter]] = field(default_factory=list)

    def heard(self, branch: Branch, span: Span) -> Heard:
        return Heard(branch, span, self.now.questions)

    def add(self, branch: Branch, steps: Iterable[s.Step], span: Span) -> None:
        """Records simple steps, which have no nested steps."""
        for step in steps:
            branch.steps.append(Placed(step, span, self.now))
            if isinstance(step, s.Bind):
                self.origins[step.slot] = Origin(step.value, self.now, whole=True)
            elif isinstance(step, s.Pick):
                self.origins[step.slot] = Origin(step.items, self.now, whole=False)
            elif isinstance(step, s.Say):
                self.says.append(self.heard(branch, span))
            elif isinstance(step, s.MoveCards | s.Draw | s.Shuffle | s.Redeal | s.TurnCards):
                self.now = self.now._replace(cards=self.now.cards + 1)
            elif isinstance(step, s.Ask):
                self.now = self.now._replace(cards=self.now.cards + 1, vars=self.now.vars + 1)
            elif isinstance(step, s.Assign | s.SetCardVar | s.Reverse):
                self.now = self.now._replace(vars=self.now.vars + 1)

    def add_loop(self, branch: Branch, clauses: Sequence[e.Clause] = ()) -> None:
        branch.in_loop = True
        branch.over_subsets = any(isinstance(clause, e.EachSubset) for clause in clauses)
        for clause in clauses:
            if not isinstance(clause, e.Only):
                self.origins[clause.slot] = Origin(clause.items, self.now, whole=False)
        match clauses:
            case [e.Each(items=e.Fold(reducer="sorted" | "list", clauses=[e.Each(items=cards)]))]:
                # Sorting cards reads their faces, but does not change the number of iterations.
                secrets = [secret for secret in branch.guard.secrets if secret.holder != cards]
                branch.guard = replace(branch.guard, secrets=secrets)
