"""Seeded evenings, played through scorecam and held against an oracle.

`oracle`, `ranking` and `promises` are written from the manual, and import nothing from scorecam.
`page` and `organiser` play the evenings, with what `dice` gives them.
"""
