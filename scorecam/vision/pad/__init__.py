"""Finds the handwritten numbers on a sheet of paper, and reads them."""
