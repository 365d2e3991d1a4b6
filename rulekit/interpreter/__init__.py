"""The readable definition of the language: a plain walk over a Program's nodes.

Read `expressions`, `steps`, `legal_moves` and `flow`, in that order. `recorder`, `knowledge` and
`event_masking` say who learns what. It is written for reading, not for speed.
"""
