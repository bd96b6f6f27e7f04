"""The prompts that a person picks in their coding agent. A docstring is what the person reads."""

from importlib import resources


def make_journey_a_monitor(journey: str) -> str:
    """Make this journey a monitor."""
    return f"Make the Wayline journey {journey!r} a monitor.\n\n{_text('mcp_make_monitor')}"


def strengthen_weak_tests(suite: str = "") -> str:
    """Strengthen the tests that the proof found weak."""
    tests = f"the tests of the suite {suite!r}" if suite else "this project's tests"
    return f"Strengthen those of {tests} that Wayline's proof finds weak.\n\n{_text('mcp_strengthen')}"


def _text(name: str) -> str:
    return resources.files("wayline.prompts").joinpath(f"{name}.md").read_text("utf-8")


PROMPTS = (make_journey_a_monitor, strengthen_weak_tests)
