"""Label selectors, which choose runners."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, model_validator

from wayline.service.core.project.toml_file import Section

_LABEL_TEXT = re.compile(r"[^\x00-\x1f\x7f]{0,253}")


def _label_text(text: str) -> str:
    if not _LABEL_TEXT.fullmatch(text):
        raise ValueError("must be one line of at most 253 characters")
    return text


def _label_names(labels: dict[str, str]) -> dict[str, str]:
    if not all(name and _LABEL_TEXT.fullmatch(name) for name in labels):
        raise ValueError("takes label names of one line and 1 to 253 characters")
    return labels


LabelText = Annotated[str, AfterValidator(_label_text)]
Labels = Annotated[dict[str, LabelText], AfterValidator(_label_names)]


class Requirement(Section):
    key: LabelText
    operator: Literal["In", "NotIn", "Exists", "DoesNotExist"]
    values: list[LabelText] = []

    @model_validator(mode="after")
    def _values_suit_the_operator(self) -> Self:
        if bool(self.values) != (self.operator in {"In", "NotIn"}):
            rule = "takes no values" if self.values else "needs at least one entry in values"
            raise ValueError(f"uses {self.operator} on {self.key!r}, which {rule}")
        return self

    def matches(self, labels: Mapping[str, str]) -> bool:
        found = labels.get(self.key) in self.values if self.values else self.key in labels
        return found == (self.operator in {"In", "Exists"})

    def __str__(self) -> str:
        if self.values:
            return f"{self.key} {self.operator.lower()} ({', '.join(self.values)})"
        return self.key if self.operator == "Exists" else f"!{self.key}"


class Selector(Section):
    """Conditions on a runner's labels. Every condition must hold, so a selector with none matches every runner."""

    match_labels: Labels = {}
    match_expressions: list[Requirement] = []

    def matches(self, labels: Mapping[str, str]) -> bool:
        return self.match_labels.items() <= labels.items() and all(
            requirement.matches(labels) for requirement in self.match_expressions
        )

    def __str__(self) -> str:
        pairs = [f"{key}={value}" for key, value in self.match_labels.items()]
        return ", ".join([*pairs, *map(str, self.match_expressions)]) or "every runner"


LOCAL_RUNNER = Selector(match_labels={"role": "synthetic-runner"})
