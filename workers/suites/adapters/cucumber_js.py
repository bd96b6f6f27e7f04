"""cucumber-js, which writes Cucumber Messages."""

from wayline.service.core.reports.read import read_report
from wayline.service.core.results.model import ExecutionResult
from wayline.workers.suites.adapters.adapter import Adapter, Request

# `--retry 0` is refused beside a configured filter. This filter is joined to that one, and matches nothing.
_NO_RETRIES = ["--retry", "1", "--retry-tag-filter", "@wayline and not @wayline"]


class CucumberJs(Adapter):
    finish_mark = b'{"testCaseFinished"'

    def commands(self, request: Request) -> list[list[str]]:
        self.environment |= {"CUCUMBER_PUBLISH_ENABLED": "false", "CUCUMBER_PUBLISH_TOKEN": ""}
        options = [*_NO_RETRIES, "--format", f'"message":"{self.report}"']
        return [[*self.command_or("cucumber-js"), *options, *self.suite.settings.features]]

    def read(self, content: bytes) -> ExecutionResult:
        # A run that was ended may leave half a line.
        return read_report("its report", content.rpartition(b"\n")[0], attachments=True)
