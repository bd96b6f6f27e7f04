"""Runs of every kind, newest first."""
