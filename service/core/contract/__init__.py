"""The scenario contract: what any Cucumber codebase is checked for, without running it."""
