"""A result as text for the terminal, or as a picture."""
