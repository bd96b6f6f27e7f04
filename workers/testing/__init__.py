"""Runs Gherkin scenarios in the browser. Start at `executor.execute`."""
