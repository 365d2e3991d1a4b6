"""Tracks which hidden information a value or a step depends on."""
