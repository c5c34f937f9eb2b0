"""13: its renderer and card finder."""
