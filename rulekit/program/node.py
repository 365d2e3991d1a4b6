"""How a kind of node is declared. Traversals and `Facts` go by these declarations alone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar, dataclass_transform

T = TypeVar("T")


class Declaration(NamedTuple):
    children: tuple[str, ...]
    reads_state: bool
    loops: bool


DECLARED: dict[type, Declaration] = {}


@dataclass_transform(frozen_default=True)
def node(
    *children: str, reads_state: bool = False, loops: bool = False
) -> Callable[[type[T]], type[T]]:
    """Makes a frozen dataclass. `children` are its fields that hold nodes, in evaluation order.

    Two field names mean the same everywhere: a node with a `fault` may fail, and one with a `slot`,
    other than `Local`, binds it.
    """

    def declare(plain: type[T]) -> type[T]:
        made = dataclass(frozen=True, slots=True)(plain)
        DECLARED[made] = Declaration(children, reads_state, loops)
        return made

    return declare
