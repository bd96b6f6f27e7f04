"""Turns the `.graphql` files in `operations` into typed Python. `make schema` runs it."""
