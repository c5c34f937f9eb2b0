"""Arranging a set of striped tiles, for both hex games."""
