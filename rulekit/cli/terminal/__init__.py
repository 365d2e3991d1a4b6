"""Showing and playing any game in a terminal."""
