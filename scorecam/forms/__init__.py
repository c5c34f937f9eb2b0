"""Forms: the rules of a game's score sheet, each in a short TOML file."""
