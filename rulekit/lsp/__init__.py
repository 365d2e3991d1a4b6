"""The language server behind `rulekit lsp`. Importing it needs the `lsp` extra."""

from rulekit.errors import MissingExtra

try:
    import pygls  # noqa: F401
except ImportError as error:
    raise MissingExtra("The language server", "lsp") from error
