"""Any other runner, through a command that writes Cucumber Messages or Cucumber JSON."""

from wayline.service.core.project.suite_settings import FEATURES, REPORT
from wayline.service.core.reports.read import read_report
from wayline.service.core.results.model import ExecutionResult
from wayline.service.host.system import shell_line
from wayline.workers.suites.adapters.adapter import MESSAGE_OF_A_FINISH, Adapter, Request


class AnyCommand(Adapter):
    finish_mark = MESSAGE_OF_A_FINISH

    def commands(self, request: Request) -> list[list[str]]:
        features = self.feature_arguments()
        report = self.report.as_posix()
        command = []
        for word in self.suite.settings.command:
            if word == FEATURES:
                command += features
            elif " " in word:
                # A word with spaces is a line for a shell, or a list of options that the runner splits.
                command.append(word.replace(REPORT, shell_line([report])).replace(FEATURES, shell_line(features)))
            else:
                command.append(word.replace(REPORT, report).replace(FEATURES, ",".join(features)))
        return [command]

    def read(self, content: bytes) -> ExecutionResult:
        return read_report("its report", content, attachments=True)
