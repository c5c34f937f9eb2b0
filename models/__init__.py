"""The shipped weights. Installed as `scorecam.models`."""
