"""Backups of an installation: its database, its master key and its evidence."""
