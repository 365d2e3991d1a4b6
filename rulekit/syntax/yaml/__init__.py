"""Reads bytes as a YAML tree with source positions, and explains YAML mistakes."""
