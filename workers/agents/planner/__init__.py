"""Drafts journeys from a suite's own words, with no model, no database and no network."""

from wayline.workers.agents.planner.model import Candidate, Draft, DraftStep
from wayline.workers.agents.planner.ranking import search
from wayline.workers.agents.planner.selection import plan

__all__ = ["Candidate", "Draft", "DraftStep", "plan", "search"]
