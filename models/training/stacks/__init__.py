"""Trains the net that tells whether one piece lies on another."""
