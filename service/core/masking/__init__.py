"""Finds secret values in text, however they are spelt."""
