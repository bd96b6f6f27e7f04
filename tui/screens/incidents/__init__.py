"""Incidents, and what keeps them from paging: maintenance, pauses and channels."""
