"""`rulekit schema`"""

from rulekit.cli.common import print_json


def command() -> None:
    """Print the JSON Schema of rule files, for editors."""
    from rulekit.syntax.schema.shapes import schema

    print_json(schema())
