"""The agents, and the rule-based planner that stands in where no model is set."""
