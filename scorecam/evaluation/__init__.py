"""Measures scorecam on photos whose truth is known."""
