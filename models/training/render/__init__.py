"""What all the renderers share: chance, fonts, a table, clutter and a camera."""
