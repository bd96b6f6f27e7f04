"""Writes steps back as Gherkin."""

from collections.abc import Iterable, Iterator

from wayline.service.core.gherkin.model import DocString, Step, Table


def render_steps(steps: Iterable[Step], indent: str = "") -> str:
    lines = []
    for step in steps:
        lines.append(f"{step.keyword}{step.text}")
        for argument in step.arguments:
            argument_lines = table_lines(argument) if isinstance(argument, Table) else _quoted(argument)
            lines += [f"  {line}" for line in argument_lines]
    return "".join(f"{indent}{line}\n" for line in lines)


def table_lines(table: Table) -> Iterator[str]:
    escapes = str.maketrans({"\\": "\\\\", "|": "\\|", "\n": "\\n"})
    rows = [[cell.translate(escapes) for cell in row] for row in table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "|" + "".join(f" {cell:{width}} |" if width else " |" for cell, width in zip(row, widths, strict=True))


def _quoted(doc_string: DocString) -> list[str]:
    return [f'"""{doc_string.media_type or ""}', *doc_string.content.replace('"""', '\\"\\"\\"').split("\n"), '"""']
