"""Print the script that completes commands in your shell."""

import click

from wayline.tui.cli.output import json_option, print_json


@click.command(epilog="Example: wayline completion bash > ~/.local/share/bash-completion/completions/wayline")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@json_option
@click.pass_context
def command(context: click.Context, shell: str, as_json: bool) -> None:
    """Print the script that completes commands, options, journeys and monitors in SHELL."""
    from click.shell_completion import BashComplete, FishComplete, ZshComplete

    completer = {"bash": BashComplete, "zsh": ZshComplete, "fish": FishComplete}[shell]
    script = completer(context.find_root().command, {}, "wayline", "_WAYLINE_COMPLETE").source()
    if as_json:
        print_json({"shell": shell, "script": script})
    else:
        click.echo(script)
