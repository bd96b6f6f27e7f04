"""A model's replacements of text in a monitor's script, or in the step definitions behind it."""

from collections.abc import Mapping, Sequence

from pydantic import BaseModel, Field

from wayline.service.core.text import storable
from wayline.workers.agents.llm import Complaint


class ScriptEdit(BaseModel):
    old: str = Field(min_length=1)
    new: str


def edited(originals: Mapping[str, str], edits: Sequence[ScriptEdit]) -> dict[str, str]:
    """Those of the texts that the edits change, with the line ends that they had. Raises `Complaint`."""
    shown = {name: text.replace("\r\n", "\n") for name, text in originals.items()}
    texts = dict(shown)
    for number, edit in enumerate(edits, 1):
        if (count := sum(text.count(edit.old) for text in texts.values())) != 1:
            raise Complaint(f"`old` of edit {number} occurs {count} times in the code, but it must occur once")
        texts = {name: text.replace(edit.old, storable(edit.new)) for name, text in texts.items()}
    if texts == shown:
        raise Complaint("that changes nothing; give edits, or give up and explain")
    return {
        name: text.replace("\n", "\r\n") if "\r\n" in originals[name] else text
        for name, text in texts.items()
        if text != shown[name]
    }
