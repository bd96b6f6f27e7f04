"""Writes one pass of `wayline test` in the formats that other tools read."""
