"""The comment above each scenario of an aligned feature, which says what it was made from."""

import re
from dataclasses import dataclass

_MEANING_LENGTH = 12
_COMMENT = re.compile(r"\s*# (?P<path>.+\.feature(?:\.md)?)(?: \(revision (?P<meaning>[0-9a-f]+)\))?\s*")


@dataclass(frozen=True, slots=True)
class Origin:
    path: str
    meaning: str | None
    """The hash of what the source scenario did, or its start. The first release wrote none."""

    @property
    def comment(self) -> str:
        return f"# {self.path} (revision {self.meaning[:_MEANING_LENGTH]})" if self.meaning else f"# {self.path}"


def read_origin(line: str) -> Origin | None:
    found = _COMMENT.fullmatch(line)
    return Origin(found["path"], found["meaning"]) if found else None
