"""Fails if `schema.graphql` would break a client of the last release: `python -m tests.schema_compatibility`."""

import sys
from pathlib import Path

from graphql import build_schema, find_breaking_changes

ROOT = Path(__file__).parents[1]
RELEASED = ROOT / "tests" / "data" / "released" / "schema.graphql"

if __name__ == "__main__":
    changes = find_breaking_changes(
        build_schema(RELEASED.read_text()), build_schema((ROOT / "schema.graphql").read_text())
    )
    sys.exit("\n".join(f"schema.graphql breaks the last release: {change.description}" for change in changes) or 0)
