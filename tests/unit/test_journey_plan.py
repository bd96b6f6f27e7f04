"""When a journey that runs as it is written does its Background again."""

import pytest

from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import parse_feature
from wayline.workers.testing.plan import plan


def pickles_of(background, *scenarios):
    text = f"Feature: F\nBackground:\nGiven {background}\n" + "".join(f"Scenario: S\n{step}\n" for step in scenarios)
    return compile_pickles(parse_feature("a.feature", text))


@pytest.mark.parametrize(
    ("background", "between", "runs_again"),
    [
        ("I am signed in as Ann", "When I buy a mug", False),
        ("I am signed in as Ann", 'Then I see "Sign out"', False),
        ("I am signed in as Ann", "Then I am signed in as Ann", False),
        ("I am signed in as Ann", "When I read the blog online", False),
        ("the cart is empty", "When I sign in", False),
        ("I am on the home page", "When I sign in", False),
        ("I am Ann", "When I sign in as Bob", True),
        ("I am Ann", "When I sign out", True),
        ("I am Ann", 'When I go to "/users/sign_out"', True),
        ("I am Ann", "Then I log out", True),
        ("I am signed in as Ann", "Given I am logged in as Bob", True),
        ("I am signed out", 'When I fill in "Password" with "x"', True),
    ],
)
def test_a_background_runs_once_unless_a_step_changes_who_is_signed_in(background, between, runs_again):
    planned = plan(pickles_of(background, between, "When I look", "When I look again"), journey=True)
    assert [bool(scenario.background) for scenario in planned] == [True, runs_again, False]


def test_another_backgrounds_sign_in_undoes_the_first():
    ann, bob = (pickles_of(f"I am signed in as {name}", "When I look") for name in ("Ann", "Bob"))
    planned = plan([*ann, *bob, *bob, *ann], journey=True)
    assert [bool(scenario.background) for scenario in planned] == [True, True, False, True]
