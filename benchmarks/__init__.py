"""Measurements that anyone can run from a checkout. See docs/measurements.md."""
