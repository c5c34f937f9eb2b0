"""Game nights and tournaments. "An event" in docs/design.md explains the words used here."""
