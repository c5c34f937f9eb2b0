"""What the training for games on a square grid has in common."""
