"""Prints lines of text that are safe for a terminal, outside the terminal UI."""

import os

import click

from wayline.service.core.text import printable


def say(text: str = "", colour: str | None = None, *, err: bool = False) -> None:
    text = printable(text)
    if colour and not os.environ.get("NO_COLOR"):
        text = click.style(text, fg=colour)
    click.echo(text, err=err)


def progress(text: str, colour: str | None = None) -> None:
    """Prints to standard error, which leaves standard output to the command's result."""
    say(text, colour, err=True)
