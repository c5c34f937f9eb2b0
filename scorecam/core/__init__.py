"""What everything else builds on: results, messages, files, and the interface of a game."""
