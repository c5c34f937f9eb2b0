"""Finds the handwritten numbers on a sheet of paper, and reads them. `scanning.scan` does it all.

A *glyph* is one handwritten character, and a *digit height* the usual height of the page's digits.
Points are (x, y), with y pointing down. A *frame* is a 3 x 3 matrix that maps them.
"""
