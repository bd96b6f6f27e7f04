"""Monitor files, the runners they select, and when they run."""
