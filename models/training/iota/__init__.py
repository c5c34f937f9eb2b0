"""IOTA: its renderer, finder and card reader."""
