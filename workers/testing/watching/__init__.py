"""Watches what scenarios do, and for a probe leaves out an action or loses writes. Start at `watcher`."""
