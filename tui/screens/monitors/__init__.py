"""The board of monitors, and their runs."""
