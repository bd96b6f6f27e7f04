"""Step definitions, read from source files without running them."""
