"""The terminal UI's operations."""
