"""The agents that draft journeys from a project's scenarios: discovery and refinement."""
