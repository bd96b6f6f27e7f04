"""behave, with Wayline's formatter in place of the team's."""

from wayline.workers.suites.adapters.adapter import PythonAdapter, Request


class Behave(PythonAdapter):
    plugin = "wayline_behave"

    def commands(self, request: Request) -> list[list[str]]:
        self.environment["WAYLINE_SUITE_PROBING"] = "1" if request.is_probing else ""
        # The paths in a list are relative to the list.
        listing = self.folder / ".wayline-features.txt"
        listing.write_text("".join(f"{path}\n" for path in self.feature_arguments()), "utf-8")
        options = ["--no-junit", "--format", f"{self.plugin}:Reporter"]
        return [[*self.command_or("behave"), *options, f"@{listing.name}"]]
