- id: wayline-check
  name: Check features and step definitions
  description: Checks Gherkin features, their tags and their step bindings without running them.
  entry: wayline check --quiet
  language: python
  additional_dependencies: [".[check]"]
  # A changed definition can break a feature that did not change, so the whole suite is checked.
  pass_filenames: false
  files: \.(feature(\.md)?|java|kt|[cm]?[jt]sx?|py|rb|go|php|cs|csproj|toml|json|ya?ml|dist|ini|cfg|properties)$
