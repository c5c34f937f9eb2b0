"""From an event to its scores and standings, and whether these are final."""
