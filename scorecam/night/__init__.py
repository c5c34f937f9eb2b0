"""A game night: a tournament's folder that is edited one step at a time, with undo."""
