"""Each module has `Query`, `Mutation` or `Subscription` fields, and is listed in `api/schema.py`."""
