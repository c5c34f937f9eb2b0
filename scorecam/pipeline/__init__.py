"""The one way from inputs to a round's result: opening, recognising, resolving and scoring."""
