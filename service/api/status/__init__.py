"""The public status page, with its JSON and its badge."""
