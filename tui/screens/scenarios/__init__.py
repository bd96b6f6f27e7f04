"""Features and their scenarios."""
