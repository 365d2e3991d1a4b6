"""Bounds the size of a program and the work of one move."""
