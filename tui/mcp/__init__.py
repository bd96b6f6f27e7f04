"""Wayline for outside coding agents, over the Model Context Protocol. It is one more client of the service."""
