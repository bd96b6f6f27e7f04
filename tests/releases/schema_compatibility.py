"""Fails if `schema.graphql` would break a client of a release: `python -m tests.releases.schema_compatibility`."""

import sys

from graphql import build_schema, find_breaking_changes

from tests.releases import FOLDER, RELEASES

if __name__ == "__main__":
    current = build_schema((FOLDER.parents[1] / "schema.graphql").read_text())
    breaks = [
        f"schema.graphql breaks release {release.name}: {change.description}"
        for release in RELEASES
        for change in find_breaking_changes(build_schema((release / "schema.graphql").read_text()), current)
    ]
    sys.exit("\n".join(breaks) or 0)
