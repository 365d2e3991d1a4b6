"""Validates a YAML tree against the JSON Schema, and expands its short forms."""
