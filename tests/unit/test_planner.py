import random
from itertools import combinations

import pytest

from wayline.service.core.gherkin.personas import personas_of
from wayline.service.core.gherkin.read import parse_feature, read_feature
from wayline.workers.agents.planner import Candidate, plan, search

# Written against the order of events, so that keeping to the order of the files would not pass.
LIBRARY = {
    "a_loans": """Feature: Loans
        As a member
        Background:
          Given I am signed in as a member
        Scenario: Cancel a loan
          Given I have borrowed "Emma"
          When I cancel the loan
          Then the loan is shown as "Cancelled"
        Scenario: View my loans
          Given I have borrowed "Emma"
          When I open my loans
          Then the loan is shown as "Open"
        """,
    "b_borrowing": """Feature: Borrowing
        As a member
        Background:
          Given I am signed in as a member
        Scenario: Borrowing with an expired card is refused
          Given I have "Emma" in my basket
          When I borrow with an expired card
          Then I see an error
        Scenario: Borrow a loan
          Given I have "Emma" in my basket
          When I borrow what is in my basket
          Then I have borrowed 1 book from the basket
        """,
    "c_basket": """Feature: Basket
        As a visitor
        Scenario: Add a book to the basket
          Given the book "Ulysses" is on the shelf
          When I add "Ulysses" to my basket
          Then the basket is shown
        Scenario: Add a wanted book to the basket
          Given the book "Emma" is on the shelf
          When I add "Emma" to my basket
          Then the basket is shown
        """,
    "d_finding": """Feature: Finding books
        As a visitor
        Scenario: View a book
          When I open "Emma"
          Then I see its author
        Scenario: Search for a book
          When I search for "Emma"
          Then I see "Emma"
        """,
    "e_account": """Feature: Accounts
        As a member
        Scenario: Sign out
          Given I am signed in as a member
          When I sign out
          Then I am signed out
        Scenario: Sign in
          When I sign in with my card
          Then the basket is shown
        Scenario: Register
          When I register as "Ann"
          Then I get a card
        """,
    "f_deleting": """Feature: Deleting books
        As a librarian
        Scenario: Deleting a book
          Given there is a book "Persuasion"
          When I delete the book "Persuasion"
          Then it is gone
        """,
    "g_editing": """Feature: Editing books
        As a librarian
        Scenario: Trying to rename a book to nothing
          Given there is a book "Persuasion"
          When I try to rename the book to ""
          Then I see an error
        Scenario: Renaming a book
          Given there is a book "Persuasion"
          When I rename the book to "Sanditon"
          Then it is called "Sanditon"
        """,
    "h_browsing": """Feature: Browsing books
        As a librarian
        Scenario: Browsing books
          Given there is a book "Persuasion"
          When I browse the books
          Then I see "Persuasion"
        """,
    "i_adding": """Feature: Adding books
        As a librarian
        Scenario: Adding a new book
          Given there is a room "Novels"
          When I add the book "Persuasion" in the room "Novels"
          Then it is listed
        """,
    "j_rooms": """Feature: Rooms
        As a librarian
        Scenario: Adding a room
          When I add the room "Novels"
          Then it is listed
        """,
}
BOOK = ["Adding a room", "Adding a new book", "Browsing books", "Renaming a book", "Deleting a book"]
LOAN = [
    "Search for a book",
    "View a book",
    "Add a wanted book to the basket",
    "Sign in",
    "Borrow a loan",
    "View my loans",
]


def suite(files):
    features = [parse_feature(f"{path}.feature", text) for path, text in files.items()]
    return [
        Candidate(scenario.name, scenario, feature.path, feature.name, personas_of(feature))
        for feature in features
        for scenario in feature.scenarios
    ]


def steps(draft):
    return [step.id for step in draft.steps]


def library(**changes):
    return suite(LIBRARY | changes)


def test_a_thing_is_prepared_for_created_viewed_changed_and_deleted_in_that_order():
    draft = plan(library(), persona="librarian")[0]
    assert (draft.name, draft.persona, steps(draft)) == ("Add, update and delete a book", "Librarian", BOOK)
    assert draft.steps[0].reason == "Creates the room that “Adding a new book” needs."
    assert draft.description == "Follows one book through its life, in 5 scenarios from 5 features."


def test_a_visitor_becomes_a_member_and_each_step_meets_the_preconditions_of_the_next():
    draft = plan(library(), persona="Member")[0]
    assert steps(draft)[:6] == LOAN
    assert draft.steps[2].reason == 'Does what “Borrow a loan” takes for granted: I have "Emma" in my basket'


def test_a_persona_with_a_scenario_for_signing_in_does_that_before_steps_that_never_mention_it():
    staff = """Feature: Staff
        As a librarian
        Scenario: Sign in at the desk
          When I click "Log in"
          Then I see the desk
        """
    assert ["Sign in at the desk", *BOOK] in map(steps, plan(library(z_staff=staff)))


def test_a_small_suite_of_clicks_still_gives_a_draft():
    groups = """Feature: Groups
        Background:
          Given I fill in "Username" with "admin"
          And I fill in "Password" with "x"
        Scenario: Search for a group
          When I click "Search"
        Scenario: Create a group
          When I click "Save"
        """
    odd = "Feature: Odd\nScenario: Open the door\nWhen I push\nScenario: Pay the rent\nWhen I pull\n"
    assert list(map(steps, plan(suite({"groups": groups})))) == [["Create a group", "Search for a group"]]
    assert list(map(steps, plan(suite({"odd": odd})))) == [["Open the door", "Pay the rent"]]


def test_no_draft_mixes_personas_or_takes_an_unhappy_path():
    candidates = library()
    roles = {each.id: each.personas[0] for each in candidates}
    drafts = plan(candidates)
    assert {"Librarian", "Member"} <= {draft.persona for draft in drafts}
    for draft in drafts:
        allowed = {"Member", "Visitor"} if draft.persona == "Member" else {draft.persona}
        assert {roles[step] for step in steps(draft)} <= allowed
        assert not [step for step in steps(draft) if "refused" in step or "Trying" in step]


@pytest.mark.parametrize(
    "names", [["Register", "Sign in", "Sign out"], ["A member signs up", "A member logs in", "A member logs out"]]
)
def test_a_newcomer_registers_before_signing_in_and_out(names):
    text = LIBRARY["e_account"]
    for old, new in zip(["Register", "Sign in", "Sign out"], names, strict=True):
        text = text.replace(f"Scenario: {old}", f"Scenario: {new}")
    assert names in map(steps, plan(library(e_account=text)))


@pytest.mark.parametrize(
    ("path", "old", "new", "left_out"),
    [
        ("h_browsing", 'there is a book "Persuasion"', "there are no books", "Browsing books"),
        ("b_borrowing", '"Emma" in my basket', '"Dracula" in my basket', "Add a wanted book to the basket"),
        ("e_account", "I sign in with my card", 'I sign in as "Bob"', "Sign in"),
    ],
)
def test_a_step_is_left_out_where_the_story_would_contradict_itself(path, old, new, left_out):
    as_ann = {name: text.replace("in as a member", 'in as "Ann"') for name, text in LIBRARY.items()}

    def told(files):
        return {step for persona in ("Librarian", "Member") for step in steps(plan(suite(files), persona=persona)[0])}

    assert left_out in told(as_ann)
    assert left_out not in told(as_ann | {path: as_ann[path].replace(old, new)})


@pytest.mark.parametrize("journey", [BOOK, BOOK[::-1], BOOK[:-1], [*BOOK, "Register"]])
def test_an_existing_journey_is_not_repeated_or_nearly_repeated(journey):
    assert plan(library(), [journey], persona="Librarian") == []


def test_a_journey_is_not_repeated_with_other_scenarios_that_do_the_same():
    again = "Scenario: Adding a used book\nWhen I add the book\nThen it is listed\n"
    purge = "Scenario: Deleting an old book\nWhen I delete the book\nThen it is gone\n"
    candidates = library(i_adding=LIBRARY["i_adding"] + again, f_deleting=LIBRARY["f_deleting"] + purge)
    journey = [BOOK[0], "Adding a used book", *BOOK[2:4], "Deleting an old book"]
    assert plan(candidates, [journey], persona="Librarian") == []


def test_a_journey_that_shares_a_step_does_not_rule_out_a_draft():
    assert steps(plan(library(), [["Browsing books"]], persona="Librarian")[0]) == BOOK


@pytest.mark.parametrize(
    ("intent", "expected"),
    [
        ("remove a book", BOOK),
        ("Cancelling loans", ["Borrow a loan", "View my loans", "Cancel a loan"]),
        ("a member registers, then borrows", ["Register", *LOAN[2:]]),
    ],
)
def test_an_intent_chooses_the_story(intent, expected):
    assert steps(plan(library(), intent=intent)[0]) == expected


def test_an_intent_may_ask_for_an_unhappy_path():
    assert "Borrowing with an expired card is refused" in steps(plan(library(), intent="expired card")[0])


@pytest.mark.parametrize("asked", [{"intent": "launch rockets"}, {"intent": "(["}, {"persona": "Pilot"}, {"limit": 0}])
def test_nothing_is_drafted_of_what_the_suite_does_not_have(asked):
    assert plan(library(), **asked) == []


def test_drafts_do_not_depend_on_the_order_of_the_scenarios_and_keep_to_the_limit():
    candidates = library()
    drafts = plan(candidates)
    random.Random(1).shuffle(candidates)
    assert plan(candidates, limit=2) == drafts[:2]


def test_a_suite_in_another_language_is_chained_by_its_words():
    files = {
        "a": "# language: fr\nFonctionnalité: Paiement\nScénario: Régler la facture\n"
        "Soit une facture émise\nQuand je règle\nAlors tout est soldé\n",
        "b": "# language: fr\nFonctionnalité: Facture\nScénario: Une facture émise\n"
        "Quand je valide\nAlors la facture est émise\n",
    }
    (draft,) = plan(suite(files))
    assert (draft.persona, steps(draft)) == (None, ["Une facture émise", "Régler la facture"])


def test_search_ranks_names_above_steps_and_knows_inflections_and_synonyms():
    def found(query):
        return [each.id for each in search(library(), query, limit=3)]

    assert found("removed books")[0] == "Deleting a book"
    assert found("rooms")[0] == "Adding a room"
    assert found("log in")[0] == "Sign in"
    assert len(found("book")) == 3
    assert found("the rocket") == []


def corpus(folder):
    features = [read_feature(str(path.relative_to(folder)), path.read_bytes()) for path in folder.rglob("*.feature")]
    return [
        Candidate((feature.path, scenario.line), scenario, feature.path, feature.name, personas_of(feature))
        for feature in features
        for scenario in feature.scenarios
    ]


@pytest.mark.parametrize("name", ["sylius", "whitehall"])
def test_a_real_suite_gives_distinct_drafts_with_names_and_reasons(corpora, name):
    drafts = plan(corpus(corpora / name))
    assert len({draft.name for draft in drafts}) == 10
    assert len({draft.persona for draft in drafts}) > 1
    for draft in drafts:
        assert 3 <= len(set(steps(draft))) == len(draft.steps) <= 8
        assert all(step.reason for step in draft.steps)
    assert all(len(set(steps(one)) & set(steps(other))) < 3 for one, other in combinations(drafts, 2))


def test_odd_but_valid_gherkin_gives_only_its_own_scenarios(corpora):
    candidates = corpus(corpora / "gherkin" / "good")
    drafts = plan(candidates, limit=50) + plan(candidates, intent="minimalistic, then a table")
    assert drafts
    assert {step for draft in drafts for step in steps(draft)} <= {each.id for each in candidates}
    assert plan([]) == plan([], intent="anything") == search([], "anything") == []
