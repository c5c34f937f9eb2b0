"""An event as a folder that people can read and change: reading it, and storing edits."""
