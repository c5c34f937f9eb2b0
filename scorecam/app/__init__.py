"""All that the page can ask, as plain functions that answer with JSON values."""
