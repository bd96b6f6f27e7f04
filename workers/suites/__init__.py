"""Runs and proves a suite under a team's own Cucumber runner, always in a copy of the project."""
