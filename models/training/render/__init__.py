"""Our own artwork for the games, and a camera to photograph it badly."""
