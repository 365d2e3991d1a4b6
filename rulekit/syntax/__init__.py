"""Rule files from bytes to declarations: YAML with positions, variants, the schema, the grammar."""

from rulekit.syntax.bundle import Bundle
from rulekit.syntax.gathering import gather
from rulekit.syntax.parsing import parse
from rulekit.syntax.shapes import schema
from rulekit.syntax.writing import merged_yaml

__all__ = ["Bundle", "gather", "merged_yaml", "parse", "schema"]
