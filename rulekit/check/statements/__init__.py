"""Checks steps and builds their program nodes."""
