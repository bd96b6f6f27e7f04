"""The operations that Wayline sends. Edit the `.graphql` files; `make schema` generates the module beside each."""
