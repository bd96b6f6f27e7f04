"""Reads any Cucumber runner's reports into the result model, and finds the scenarios that they are for."""
