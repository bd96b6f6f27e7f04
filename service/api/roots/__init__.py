"""Each module adds its `Query`, `Mutation` and `Subscription` fields to the schema."""
