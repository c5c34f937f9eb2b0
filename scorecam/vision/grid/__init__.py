"""Finds and reads square cards in a grid whose rows may drift and bend."""
