"""The runner: it checks in, runs monitors on its own clock, and keeps results until the service has them."""
