"""After "Unveiling music genre structure through common-interest communities"."""
