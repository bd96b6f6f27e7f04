"""Drafts journeys from a suite's own words, with no model, no database and no network."""

from wayline.workers.agents.planner.drafting import plan
from wayline.workers.agents.planner.model import Candidate, Draft, DraftStep
from wayline.workers.agents.planner.ranking import search

__all__ = ["Candidate", "Draft", "DraftStep", "plan", "search"]
