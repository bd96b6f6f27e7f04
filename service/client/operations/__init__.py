"""GraphQL operations, as upper-case constants. A test validates each of them against the schema."""
