"""What is worked out once from a program, for everything that runs or explains it."""

from rulekit.engine.labels import Labels
from rulekit.engine.layout import StateLayout
from rulekit.engine.moves import MoveTable
from rulekit.engine.view_layout import ViewLayout
from rulekit.engine.visibility import Visibility
from rulekit.program import Program


class Tables:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.labels = Labels(program)
        self.moves = MoveTable(program, self.labels)
        self.visibility = Visibility(program)
        self.layout = StateLayout(program)
        self.view_layout = ViewLayout(program)
