"""A folder for each game, and one for each family of games. `pyproject.toml` registers them."""
