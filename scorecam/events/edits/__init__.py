"""Edits: functions that check a change and return the next `Event`. None touches a file."""
