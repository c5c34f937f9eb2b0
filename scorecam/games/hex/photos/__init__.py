"""Reads boards of striped tiles from photos. Imports NumPy, so `Game.recogniser` loads it."""
