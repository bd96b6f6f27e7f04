"""Finds steps and headings that Gherkin swallowed as description because their keyword is misspelt."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from gherkin.dialect import DIALECTS

from wayline.service.core.contract.findings import Code, Fault
from wayline.service.core.gherkin.model import Feature
from wayline.service.core.text import split_lines

_STEPS = ("given", "when", "then", "and", "but")
_HEADINGS = ("background", "scenarioOutline", "scenario")
# Ordinary words that are one slip away from a keyword.
_PROSE = {"the", "them", "they", "than", "thin", "ten", "teen", "give", "gives", "giver", "examples", "scenarios"}


def misspelt_keywords(feature: Feature, text: str) -> Iterator[Fault]:
    parts = _parts("feature", feature.document.get("feature", {}))
    described = [(kind, node) for kind, node in parts if node.get("description")]
    lines = [line.strip() for line in split_lines(text)] if described else []
    for kind, node in described:
        number = node["location"]["line"]
        for index, line in enumerate(filter(None, map(str.strip, node["description"].split("\n")))):
            number = lines.index(line, number) + 1
            meant = _heading_meant(line, feature.language)
            if not meant and kind in {"scenario", "background"}:
                meant = _step_meant(line, feature.language, opens=index == 0, has_steps=bool(node["steps"]))
            if meant:
                message = f'"{line}" is read as description and never runs; did you mean "{meant}"?'
                yield Fault(Code.MISSPELT_KEYWORD, feature.path, number, message)


def _parts(kind: str, node: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    yield kind, node
    for child in node.get("children", ()):
        yield from _parts(*next(iter(child.items())))


def _heading_meant(line: str, language: str) -> str | None:
    written, colon, _ = line.partition(":")
    for keyword in _keywords(language, _HEADINGS):
        if line == keyword or (colon and written != keyword and _is_slip(written.strip(), keyword)):
            return f"{keyword}:"
    return None


def _step_meant(line: str, language: str, *, opens: bool, has_steps: bool) -> str | None:
    starts = {keyword: " ".join(line.split()[: len(keyword.split())]) for keyword in _keywords(language, _STEPS)}
    for keyword, written in starts.items():
        if written.removesuffix(":").lower() == keyword.lower():
            # Prose starts lines with "when" and "and" too, but rarely opens with "given".
            opens_steps = opens and (not has_steps or keyword in _keywords(language, ("given",)))
            return keyword if opens_steps or not written.islower() else None
    for keyword, written in starts.items():
        if (opens or not written.islower()) and _is_slip(written.removesuffix(":"), keyword):
            return keyword
    return None


def _is_slip(written: str, keyword: str) -> bool:
    from rapidfuzz.distance import OSA

    written, keyword = written.casefold(), keyword.casefold()
    # Among short words, one other letter makes another word: only swapped letters give a slip away.
    comparable = len(keyword) > 3 or sorted(written) == sorted(keyword)
    return comparable and written not in _PROSE and OSA.distance(written, keyword) <= 1


@cache
def _keywords(language: str, kinds: tuple[str, ...]) -> list[str]:
    dialect: Any = DIALECTS[language]
    return [keyword.strip() for kind in kinds for keyword in dialect[kind] if keyword != "* "]
