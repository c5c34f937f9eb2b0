"""The page for phones, and the JSON routes behind it."""
