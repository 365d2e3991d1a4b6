"""Rule files from bytes to declarations: YAML with positions, variants, the schema, the grammar."""

from rulekit.syntax.bundle import Bundle
from rulekit.syntax.gathering import gather
from rulekit.syntax.parsing import parse
from rulekit.syntax.parts import check_form, is_part
from rulekit.syntax.shapes import schema
from rulekit.syntax.writing import merged_yaml

__all__ = ["Bundle", "check_form", "gather", "is_part", "merged_yaml", "parse", "schema"]
