"""Editions that their owners have taught: examples from photos, fitting, and storage."""
