"""Turns a Program into Python functions.

The generated source holds only numbers and names made here. An author's text never reaches it.
"""
