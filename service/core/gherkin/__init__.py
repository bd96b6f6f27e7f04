"""Gherkin, read through gherkin-official into small immutable records."""
