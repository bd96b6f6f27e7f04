"""Plugins that are loaded into a team's own runner. They import nothing of Wayline, and suit Python 3.8."""
