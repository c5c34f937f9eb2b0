"""An event's plan: its players, its rounds in order, and who sits where in each."""
