"""Turns what Chrome's Recorder exports into a monitor."""
