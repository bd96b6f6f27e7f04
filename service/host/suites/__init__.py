"""Recognises the suites in a folder, one module for each Cucumber runner, from their files alone."""
