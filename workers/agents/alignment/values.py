"""The example data in a scenario, as opposed to the wording by which a step finds its definition."""

import re
from dataclasses import replace

from wayline.service.core.gherkin.model import Step
from wayline.workers.agents.alignment.parts import Part, rewritten

_NUMBER = r"\d+(?:[.,]\d+)*"
_PLACEHOLDER = r"<[^<>]*>"
_VALUE = re.compile(rf"""{_PLACEHOLDER}|"(?P<a>[^"]*)"|(?<!\w)'(?P<b>[^']*)'(?!\w)|(?<![\w.,])(?P<n>{_NUMBER})(?!\w)""")


def wording(step: Step) -> str:
    return _VALUE.sub("{}", step.text)


def with_value(part: Part, old: str, new: str, index: int | None) -> Part:
    """Replaces a whole quoted text, number or cell, or words in a doc string: in one step, or in all and Examples."""

    def in_match(found: re.Match[str]) -> str:
        fits = found.lastgroup != "n" or re.fullmatch(_NUMBER, new)
        if not (found.lastgroup and found[found.lastgroup] == old and fits):
            return found[0]
        return new if found.lastgroup == "n" else f"{found[0][0]}{new}{found[0][-1]}"

    def in_text(text: str) -> str:
        return _VALUE.sub(in_match, text)

    def in_cell(cell: str) -> str:
        return new if cell == old else cell

    def in_content(content: str) -> str:
        return re.sub(rf"(?<![\w<]){re.escape(old)}(?![\w>])", lambda _: new, content)

    steps = list(part.steps)
    for at, step in enumerate(part.steps):
        if index in {None, at}:
            steps[at] = rewritten(step, in_text, in_cell, in_content)
    if index is not None:
        return replace(part, steps=tuple(steps))
    examples = [replace(block, rows=tuple(tuple(map(in_cell, row)) for row in block.rows)) for block in part.examples]
    return replace(part, steps=tuple(steps), examples=tuple(examples))
