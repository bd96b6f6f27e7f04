"""Maintenance windows, and the time that they and pauses take out."""
