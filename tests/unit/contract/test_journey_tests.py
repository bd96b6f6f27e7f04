"""The check's warning about a journey test whose scenarios have changed."""

import re
import uuid

import pytest

from wayline.service.core.contract.journey_tests import outdated_test_faults
from wayline.service.core.gherkin.read import parse_feature
from wayline.workers.agents.alignment.by_rules import align_by_rules
from wayline.workers.agents.alignment.parts import part_of

SOURCE = """Feature: Cart
  Background:
    Given a shop
  @smoke
  Scenario: Add
    When I add "Mug"
    Then I have 1 item
"""


def _faults(source, path="cart.feature", *, first_release=False):
    text = align_by_rules("Buy", [part_of(uuid.uuid4(), parse_feature("cart.feature", SOURCE), 5)]).text
    if first_release:
        text = re.sub(r" \(revision \w+\)", "", text)
    test = b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()
    return list(outdated_test_faults([("buy.feature", test)], [(path, source.encode())]))


@pytest.mark.parametrize(("old", "new"), [("Mug", "Cup"), ("a shop", "no shop"), ("I have", "I see"), (SOURCE, "")])
def test_a_change_of_meaning_is_reported_at_the_tests_scenario(old, new):
    (fault,) = _faults(SOURCE.replace(old, new))
    assert (fault.code, fault.default_severity, fault.line) == ("OUTDATED_JOURNEY_TEST", "warning", 6)


def test_a_scenario_that_is_moved_renamed_or_retagged_has_not_changed():
    assert not _faults(SOURCE.replace("Add", "Put in").replace("@smoke", "# A note"), "moved.feature")


def test_a_test_of_the_first_release_is_judged_by_its_wording():
    assert not _faults(SOURCE, first_release=True)
    assert _faults(SOURCE.replace("I have", "I see"), first_release=True)
