"""Selections that many operations share."""

ERRORS = "errors { code field message path line column }"
PAGE = "pageInfo { hasNextPage endCursor }"
ACTIONS = "actions { name enabled reason }"
