"""The hex games: their renderer, finder, tile reader and calibration."""
