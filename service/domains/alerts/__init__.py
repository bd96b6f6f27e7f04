"""Channels, and the outbox of notifications for them."""
