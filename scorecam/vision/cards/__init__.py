"""Finds loose cards of one colour each, which may overlap."""
