"""Playwright traces, and the replays that are made of them."""
