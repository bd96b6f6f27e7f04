"""Incidents: their rows, and what people do to them."""
