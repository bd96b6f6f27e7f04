"""Exploring a live page: what runners are asked, and how a snapshot is read."""
