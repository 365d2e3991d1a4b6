"""Resolves `extends`, and merges a game with its variants and parts."""
