"""Incidents and their alerts, as pure rules."""
