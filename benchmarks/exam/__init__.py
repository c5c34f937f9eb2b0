"""The frozen exam of board photos. `exam.toml` says what it holds."""
