"""The lexer, parser and AST of expressions and steps."""
