"""The `clashes` that the files of a stack accept. Each file has its own, and they never merge."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from rulekit.diagnostics import Diagnostic, Span, did_you_mean
from rulekit.syntax.bundle import stem_of
from rulekit.syntax.yaml.tree import MappingNode, Node, ScalarNode, canonical, listed, shortened
from rulekit.testing.clashes.stack import Stack


@dataclass(frozen=True, eq=False)
class Acceptance:
    """`others` are the house rules that its `with` names."""

    file: int
    name: str
    span: Span
    about: str
    others: frozenset[str]


class Acceptances:
    def __init__(self, stack: Stack) -> None:
        self._stack = stack
        # The last word is that of the file on top.
        self._all = [each for n in reversed(range(len(stack.files))) for each in _read(stack, n)]
        self._used: set[Acceptance] = set()

    def covering(self, name: str, files: Collection[int]) -> Acceptance | None:
        """What accepts the clash of this name between these files."""
        stems = {self._stack.stem(file) for file in files}
        found = [
            each
            for each in self._all
            if each.name == canonical(name) and self._speaks_for(each, files, stems)
        ]
        self._used.update(found)
        return found[0] if found else None

    def named_with(self, name: str) -> set[str]:
        """The house rules that are said to have a part in a clash of this name."""
        found = (each for each in self._all if each.name == canonical(name))
        return {stem for each in found for stem in (self._stack.stem(each.file), *each.others)}

    def _speaks_for(self, each: Acceptance, files: Collection[int], stems: set[str]) -> bool:
        own = self._stack.with_ancestors([each.file])
        if each.others:
            return bool(each.others & stems) and not own.isdisjoint(files)
        return each.file in files or own.issuperset(files)

    def idle(self, clashes: Collection[str], possible: Collection[str]) -> Iterator[Diagnostic]:
        """A warning for each that accepted none of the `clashes`, though it should have.

        Lower in the stack a third rule may hide a clash, so there only a name that is not even
        `possible` is pointed at.
        """
        stack = self._stack
        stems = {stack.stem(file) for file in range(len(stack.files))}
        for each in self._all:
            if each in self._used or (each.others and not each.others & stems):
                continue
            if each.file == stack.top or (each.others and each.name not in possible):
                usual = "delete it, or name the other house rule in `with`"
                hint = did_you_mean(each.name, {*clashes} - {each.name}) or usual
                message = f"there is no clash called `{shortened(each.name)}` to accept"
                yield Diagnostic("warning", "nothing-to-accept", message, each.span, hint)


def _read(stack: Stack, file: int) -> Iterator[Acceptance]:
    section = stack.root(file).get("clashes")
    for name, (key, value) in section.pairs.items() if isinstance(section, MappingNode) else ():
        about = value.get("about") if isinstance(value, MappingNode) else value
        others = _texts(value.get("with")) if isinstance(value, MappingNode) else []
        stems = frozenset(map(stem_of, others))
        yield Acceptance(file, canonical(name), key.span, " ".join(_texts(about)), stems)


def _texts(node: Node | None) -> list[str]:
    return [canonical(item.text) for item in listed(node) if isinstance(item, ScalarNode)]
