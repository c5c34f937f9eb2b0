"""A folder of photos in; standings and evidence out."""
