"""Rendered score pads, and the three nets that read them."""
