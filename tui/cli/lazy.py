"""Groups whose commands are in the modules of a package, each imported only when it is needed."""

import importlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


class LazyGroup(click.Group):
    """A module `import_chrome.py` gives the command `import-chrome`: its `command`, summed up by its first line."""

    def __init__(self, *arguments: Any, package: str, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._package = package

    def _files(self) -> dict[str, Path]:
        folder = Path(importlib.import_module(self._package).__path__[0])
        files = {file.stem: file for file in folder.glob("[a-z]*.py")}
        files |= {file.parent.name: file for file in folder.glob("*/__init__.py")}
        return {module: files[module] for module in sorted(files)}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [_command_name(module) for module in self._files()]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in self._files():
            if _command_name(module) == cmd_name:
                command: click.Command = importlib.import_module(f"{self._package}.{module}").command
                return command
        return None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand as error:
            raise click.NoSuchCommand(error.command_name, possibilities=self.list_commands(ctx), ctx=ctx) from None

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        from click.shell_completion import CompletionItem

        names = [name for name in self.list_commands(ctx) if name.startswith(incomplete)]
        commands = [CompletionItem(name, help=summary) for name, summary in self._summaries(ctx, names)]
        return commands + click.Command.shell_complete(self, ctx, incomplete)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(self._summaries(ctx, self.list_commands(ctx)))

    def _summaries(self, ctx: click.Context, names: list[str]) -> list[tuple[str, str]]:
        files = {_command_name(module): file for module, file in self._files().items()}
        return [(name, _summary(files[name])) for name in names]


class SubjectGroup(LazyGroup):
    """A group with several commands to a module. `modules` gives the names of each module's commands."""

    def __init__(self, *arguments: Any, modules: Mapping[str, Sequence[str]], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._module_of = {name: module for module, names in modules.items() for name in names}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(self._module_of)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self._load(cmd_name) if cmd_name in self._module_of else None

    def _load(self, name: str) -> click.Command:
        module = importlib.import_module(f"{self._package}.{self._module_of[name]}")
        commands = {value.name: value for value in vars(module).values() if isinstance(value, click.Command)}
        return commands[name]

    def _summaries(self, ctx: click.Context, names: list[str]) -> list[tuple[str, str]]:
        commands = {name: self._load(name) for name in names}
        return [(name, command.short_help or _first_line(command.help)) for name, command in commands.items()]


def _first_line(text: str | None) -> str:
    return (text or "").partition("\n")[0]


def _command_name(module: str) -> str:
    return module.rstrip("_").replace("_", "-")


def _summary(file: Path) -> str:
    with file.open(encoding="utf-8") as source:
        return source.readline().strip('"\n')
