"""The layout of a working copy, and the formats of its files."""
