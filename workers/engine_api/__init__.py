"""What callers ask of an engine, and what they get back. Nothing here imports an engine, or Playwright."""
