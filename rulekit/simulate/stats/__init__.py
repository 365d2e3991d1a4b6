"""Exact sums over games, and the estimates and intervals that follow from them."""
