"""Rule files from bytes to declarations: YAML with positions, variants, the schema, the grammar."""

from rulekit.syntax.bundle import Bundle
from rulekit.syntax.imports.flatten import merged_yaml
from rulekit.syntax.imports.parts import check_form, is_part
from rulekit.syntax.imports.resolve import gather
from rulekit.syntax.parsing import parse

__all__ = ["Bundle", "check_form", "gather", "is_part", "merged_yaml", "parse"]
