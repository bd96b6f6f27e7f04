"""The demo shop, and a working copy that describes it."""
