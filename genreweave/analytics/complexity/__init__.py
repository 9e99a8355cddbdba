"""After "Thematic complexity"."""
