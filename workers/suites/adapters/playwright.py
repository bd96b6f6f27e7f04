"""@playwright/test, alone or under playwright-bdd, with Wayline's reporter and a configuration around the team's."""

import json
import re
from pathlib import Path

from cucumber_tag_expressions import model

from wayline.service.core.errors import BadInput
from wayline.workers.suites.adapters.adapter import Adapter, Request
from wayline.workers.suites.suite import tag_expression

_CONFIGS = [f"playwright.config.{suffix}" for suffix in ("ts", "js", "mts", "mjs", "cts", "cjs")]
_WRAPPER = """\
import teams from {config};
import plugin from {plugin};
export default plugin.configured(teams, {wait_ms});
"""


class Playwright(Adapter):
    def commands(self, request: Request) -> list[list[str]]:
        command = self.command_or("playwright", "test")
        grep = ["--grep", f"^{_as_pattern(tag_expression(request.tags))}"] if request.tags else []
        return [[*command, *self._options(request), *grep]]

    def _options(self, request: Request) -> list[str]:
        reporter = self.install_plugin("playwright_reporter.js", self.copy.scratch / "reporter.cjs")
        output = self.copy.scratch / "test-results"
        trace = ["--trace=retain-on-failure"] if request.traced else []
        return [f"--reporter={reporter}", f"--output={output}", "--retries=0", "--update-snapshots=none", *trace]


class PlaywrightBdd(Playwright):
    def commands(self, request: Request) -> list[list[str]]:
        command = self.command_or("playwright", "test")
        config = f"--config={self._wrap_config(self._teams_config(command), request.wait_seconds)}"
        # Whatever starts `playwright`, such as `pnpm exec`, starts `bddgen` too.
        starter = command[: command.index("playwright")] if "playwright" in command else []
        return [[*starter, "bddgen", config], [*command, config, *self._options(request), r"\.feature(\.md)?\.spec\."]]

    def _teams_config(self, command: list[str]) -> Path:
        words = [part for word in command for part in word.split("=", 1)]
        named = [words[place + 1] for place, word in enumerate(words[:-1]) if word in {"-c", "--config"}]
        start = self.folder / (named[-1] if named else "")
        for file in (start, *(start / name for name in _CONFIGS)):
            if file.is_file():
                return file
        raise BadInput(f"the suite {self.suite.name} has no playwright.config in its folder; set folder or command")

    def _wrap_config(self, config: Path, wait_seconds: float | None) -> Path:
        """Writes a configuration beside the team's, since its paths are relative to its folder."""
        plugin = self.install_plugin("playwright_config.js", config.with_name("wayline-plugin.cjs"))
        wrapper = config.with_name(f"wayline.config{config.suffix}")
        text = _WRAPPER.format(
            config=json.dumps(f"./{config.name}"),
            plugin=json.dumps(f"./{plugin.name}"),
            wait_ms=json.dumps(wait_seconds and round(wait_seconds * 1000)),
        )
        wrapper.write_text(text, "utf-8")
        return wrapper


def _as_pattern(expression: model.Expression) -> str:
    """A tag expression as look-aheads over a test's title, which ends with its tags."""
    match expression:
        case model.Literal():
            return rf"(?=.*(?<!\S){_escaped(expression.name)}(?!\S))"
        case model.Not():
            return f"(?!{_as_pattern(expression.term)})"
        case model.And():
            return "".join(map(_as_pattern, expression.terms))
        case model.Or():
            return f"(?:{'|'.join(map(_as_pattern, expression.terms))})"
    return ""


def _escaped(tag: str) -> str:
    """A monitor's tags come from the service, so no sign of theirs reaches a shell that the team's command starts."""
    return re.sub(r"[^\w@\x80-\U0010ffff]", lambda sign: f"\\x{ord(sign[0]):02x}", tag)
