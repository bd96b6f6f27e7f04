"""The pure parts of running and proving a suite under a team's own Cucumber runner."""
