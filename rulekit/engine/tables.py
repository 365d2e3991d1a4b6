"""What is worked out once from a program, for everything that runs or explains it."""

from rulekit.engine.dealer import Dealer
from rulekit.engine.labels import Labels
from rulekit.engine.moves import MoveTable
from rulekit.engine.sight import Sight
from rulekit.program import Program


class Tables:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.labels = Labels(program)
        self.moves = MoveTable(program, self.labels)
        self.sight = Sight(program)
        self.dealer = Dealer(program)
