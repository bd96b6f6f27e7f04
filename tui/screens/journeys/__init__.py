"""Journeys: the list, the timeline, and what can be done to both."""
