"""Finds and reads striped hexagonal tiles that lie in a honeycomb."""
