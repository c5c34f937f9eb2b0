"""From a file's bytes, or an array, to upright RGB pixels."""
