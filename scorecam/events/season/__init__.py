"""A season: several events, added up."""
