"""cucumber-js, with a configuration around the team's. It writes Cucumber Messages."""

from wayline.service.core.reports.read import read_report
from wayline.service.core.results.model import ExecutionResult
from wayline.workers.suites.adapters.adapter import MESSAGE_OF_A_FINISH, Adapter, Request


class CucumberJs(Adapter):
    finish_mark = MESSAGE_OF_A_FINISH

    def commands(self, request: Request) -> list[list[str]]:
        config = self.install_plugin("cucumber_config.js", self.folder / ".wayline-config.cjs")
        options = ["--config", config.name, "--format", f'"message":"{self.report}"']
        return [[*self.command_or("cucumber-js"), *options, *self.suite.settings.features]]

    def read(self, content: bytes) -> ExecutionResult:
        # A run that was ended may leave half a line.
        return read_report("its report", content.rpartition(b"\n")[0], attachments=True)
