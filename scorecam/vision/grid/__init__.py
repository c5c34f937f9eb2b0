"""Finds and reads square pieces in a grid whose rows may drift and bend."""
