"""Resolves names in expressions, checks their types and builds their program nodes."""
