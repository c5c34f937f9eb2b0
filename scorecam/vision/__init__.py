"""From photos to states: decoding, the nets, the layouts and resolving."""
