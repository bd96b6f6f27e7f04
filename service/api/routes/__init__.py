"""Each module adds its `routes` to the HTTP application."""
