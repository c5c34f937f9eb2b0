"""Renders scenes, trains the nets on them, calibrates and exports. Not in the wheel."""
