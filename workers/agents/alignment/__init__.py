"""Joins an approved journey's scenarios into one feature that runs in order on shared data."""

from wayline.workers.agents.alignment.stored import MovedOn, alignment_for

__all__ = ["MovedOn", "alignment_for"]
