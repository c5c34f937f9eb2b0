"""Square cards in a grid whose rows drift and bend."""
