"""Any create, update or delete leaves every other byte and scenario as it was, in real and generated files."""

import codecs
import random
from dataclasses import replace

import pytest
from gherkin.dialect import DIALECTS

from wayline.service.core.gherkin.block import read_block
from wayline.service.core.gherkin.edit import create_scenario, delete_scenario, replace_scenario, restore_scenario
from wayline.service.core.gherkin.read import read_feature

PATH = "a.feature"
TEXTS = ["a book", 'the "Żółw" 📚', "a\u2028b\x0cc", "<x> # no comment", "back\\slash ", "@no-tag"]
DOC_LINES = ["", "   ", "# kept", "  deeper", "Scenario: no", "@no", "\ttab", '\\"\\"\\"', "| no |"]


def filler(rng):
    return rng.choices(["", "", "  ", "# note", "      # deep"], k=rng.randrange(3))


def steps(rng, words, margin, unit):
    for _ in range(rng.randrange(4)):
        yield margin + rng.choice(words[rng.choice(["given", "when", "then", "and"])]) + rng.choice(TEXTS)
        inner = margin + rng.choice(["", unit])
        if (extra := rng.random()) < 0.2:
            yield from (inner + row for row in ("| a \\| b | \\n |", "# between", "|   | \\\\ |"))
        elif extra < 0.4:
            delimiter = rng.choice(['"""', "```"])
            yield inner + delimiter + rng.choice(["", "json"])
            yield from (rng.choice([inner, ""]) + line for line in rng.sample(DOC_LINES, 3))
            yield inner + delimiter
        yield from filler(rng)


def scenario(rng, words, margin, unit):
    outline = rng.random() < 0.3
    yield from (margin + tags for tags in rng.sample(["@a @b", "@c # why"], rng.randrange(3)))
    yield f"{margin}{rng.choice(words['scenarioOutline' if outline else 'scenario'])}: {rng.choice(['', 'Same', 'Ü'])}"
    yield from (margin + unit + line for line in ["~ about", "  ~ more"][: rng.randrange(3)])
    yield from steps(rng, words, margin + unit, unit)
    for _ in range(rng.randrange(3) if outline else 0):
        yield from (margin + unit + line for line in ("@rows", f"{words['examples'][-1]}:", "| x |", "| 1 |"))


def section(rng, words, margin, unit):
    yield from filler(rng)
    if rng.random() < 0.5:
        yield f"{margin}{words['background'][0]}:"
        yield from steps(rng, words, margin + unit, unit)
    for _ in range(rng.randrange(3)):
        yield from scenario(rng, words, margin, unit)
        yield from filler(rng)


def generated(rng):
    language = rng.choice(["en", rng.choice(sorted(DIALECTS))])
    words, unit = DIALECTS[language], rng.choice(["  ", "    ", "\t", ""])
    lines = [f"# language: {language}", "@top", f"{words['feature'][0]}: f", *section(rng, words, unit, unit)]
    for _ in range(rng.randrange(3)):
        lines += [f"{unit}@rule", f"{unit}{words['rule'][0]}: {rng.choice(['', 'r'])}"]
        lines += section(rng, words, unit * 2, unit)
    return "\n".join(lines).encode()


def saved(rng, content):
    """The same file from another editor."""
    lines = content.removeprefix(codecs.BOM_UTF8).splitlines()
    newline = rng.choice([b"\n", b"\r\n", b"\r"])
    return rng.choice([b"", codecs.BOM_UTF8]) + newline.join(lines) + rng.choice([b"", newline]), newline


def essence(scenarios):
    return [(each.text, each.meaning, each.rule, each.tag_names) for each in scenarios]


def assert_holds(edited, block, others, head, tail, newline):
    assert edited.content.startswith(head)
    assert edited.content.endswith(tail)
    middle = edited.content[len(head) : len(edited.content) - len(tail)]
    assert len(middle.replace(newline, b"").splitlines()) == 1
    assert essence(each for each in edited.feature.scenarios if each is not edited.scenario) == essence(others)
    assert edited.scenario.name == block.scenario.name
    assert [tag.name for tag in edited.scenario.tags] == block.scenario.tag_names
    # A leading And takes its kind from the Background, which a block alone has not got.
    kinds = zip(edited.scenario.steps, block.scenario.steps, strict=True)
    alone = replace(edited.scenario, backgrounds=(), steps=tuple(replace(new, kind=own.kind) for new, own in kinds))
    assert alone.meaning == block.scenario.meaning


def check_edits(rng, original):
    content, newline = saved(rng, original)
    feature = read_feature(PATH, content)
    if "feature" not in feature.document:
        return
    lines = content.splitlines(keepends=True)
    text = "\n".join(scenario(rng, DIALECTS[feature.language], rng.choice(["", "   "]), rng.choice(["", " ", "\t"])))
    block = read_block(text, feature.language)

    rule = rng.choice([None, *(each.rule for each in feature.scenarios)])
    created = create_scenario(PATH, content, block, rule)
    at = created.scenario.first_line - 2
    assert_holds(created, block, feature.scenarios, b"".join(lines[:at]), b"".join(lines[at:]), newline)
    assert created.scenario.rule == rule
    assert created.content.endswith(newline) == content.endswith(newline)
    if not feature.scenarios:
        return

    old = rng.choice(feature.scenarios)
    others = [each for each in feature.scenarios if each is not old]
    head, tail = b"".join(lines[: old.first_line - 1]), b"".join(lines[old.last_line :])
    replaced = replace_scenario(PATH, content, old.line, block)
    assert_holds(replaced, block, others, head, tail, newline)
    assert (replaced.scenario.rule, replaced.scenario.backgrounds) == (old.rule, old.backgrounds)
    assert replaced.content.endswith(newline) == content.endswith(newline)

    same = read_block(old.text, feature.language)
    assert replace_scenario(PATH, content, old.line, same).content == content

    deleted = delete_scenario(PATH, content, old.line)
    assert deleted.content == head + tail
    assert essence(deleted.feature.scenarios) == essence(others)
    assert restore_scenario(PATH, deleted.content, same, deleted.place).content == content


@pytest.mark.parametrize("seed", range(5))
def test_an_edit_of_a_generated_file_touches_only_its_scenario(seed):
    rng = random.Random(seed)
    for _ in range(60):
        check_edits(rng, generated(rng))


@pytest.mark.parametrize("corpus", ["gherkin/good", "compatibility-kit", "whitehall", "sylius"])
def test_an_edit_of_a_real_file_touches_only_its_scenario(corpora, corpus):
    rng = random.Random(corpus)
    paths = sorted((corpora / corpus).rglob("*.feature"))
    assert paths
    for path in rng.sample(paths, min(len(paths), 60)):
        check_edits(rng, path.read_bytes())
