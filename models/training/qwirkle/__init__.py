"""Renders Qwirkle, and trains its nets."""
