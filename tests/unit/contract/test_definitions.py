"""Each suite's steps match exactly one of its definitions, and every definition is used."""

import textwrap

import pytest

from tests.fixtures.contract import check_files, check_steps, places

SUITES = {
    "java annotations": (
        ['I pay "a\\b"', "tab 3", "a red cart", "a blue van", "I owe 1,000.50", "slashed 7", "one", "two", "a block"],
        {
            "Steps.java": r'''
                import io.cucumber.java.en.*;
                class Steps {
                    static final String PAY = "I " + "pay ";
                    @Given(PAY + "\"a\\\\b\"") void a() {}
                    @io.cucumber.java.en.When(value = "^tab\\s(\\d+)$") void b() {}
                    @Then("a {colour} " /* a note */ + Words.CART) void c() {}
                    @But("a {shade} v\u0061n") void d() {}
                    @ParameterType("red|green") String colour(String s) { return s; }
                    @ParameterType(name = "shade", value = "blue") String other(String s) { return s; }
                    @And("I owe {double}") void e() {}
                    @Given("/slashed (\\d)/") void f() {}
                    @Given("one") @Given("two") void g() {}
                    @Given("""
                        a block""") void h() {}
                    /* @Given("one") */ String s = "@Given(\"two\")";
                }''',
            "Words.java": 'class Words { static final String CART = "cart"; }',
            "Other.java": 'class Other { static final String CART = "van"; @Data("x") @Date("y") void f() {} }',
        },
    ),
    "java lambdas and other languages": (
        ["I owe 3 EUR", "un panier", "ein Korb"],
        {
            "Steps.java": """
                import io.cucumber.java8.En;
                class Steps implements En {
                    Steps() {
                        ParameterType("money", "\\\\d+ EUR", (String s) -> s);
                        Given("I owe {money}", (String m) -> { when(a.b(), c).thenReturn(1); });
                    }
                    @Étantdonné("un panier") void a() {}
                    @Gegebenseien("ein Korb") void b() {}
                }"""
        },
    ),
    "javascript": (
        ["it's 3", "SHOUT", "a red cart", "built 4", "old style", "renamed", "un panier", "any kind", "from afar"],
        {
            "steps.js": r"""
                const { Given, When: Action, defineStep, defineParameterType } = require("@cucumber/cucumber");
                const { TEXTS } = require("./texts");
                const CART = "cart", DIGITS = /\d+/;
                defineParameterType({ name: "colour", regexp: [/red/, "green"], transformer: (s) => s });
                Given('it\'s {int}', { timeout: 5 }, handler);
                Given(/^shout$/i, () => {});
                Given(`a {colour} ${CART}`, () => {});
                Given(new RegExp(String.raw`^built\s` + DIGITS.source), () => {});
                module.exports = function () { this.Then("old style", () => {}); };
                Action("renamed", () => {});
                Soit("un panier", () => {});
                defineStep("any kind", () => {});
                Given(TEXTS.far, () => {});
                // Given("renamed", () => {});
                const where = And(Not(a), Like("b")), day = Date("2026-01-01"), text = `Given("renamed", f)`;
            """,
            "texts.js": 'exports.x = 1; const TEXTS = { far: "from afar" };',
        },
    ),
    "typescript": (
        ["typed 1", "decorated", "aliased"],
        {
            "steps.ts": """
                import { Given, When as Act } from "playwright-bdd/decorators";
                const TEXT = "typed {int}" as const;
                Given<World>(TEXT, async function (this: World, n: number): Promise<void> {});
                export class Page { @Given("decorated") async open() {} }
                Act("aliased", async ({ page }) => {});
            """
        },
    ),
    "ruby": (
        ["it's 3", "a red cart", "path a/b", "SHOUT", "un panier", "by symbol", "spread out"],
        {
            "steps.rb": r"""
                ParameterType(name: 'colour', regexp: /red|green/, transformer: ->(s) { s })
                Given 'it\'s {int}' do |n| end
                When("a {colour} " "cart") { |c| }
                Then %r{^path a/b$} do end
                And(/^#{LOUD}$/) do end
                Soit(/^un panier$/) do end
                Given 'by symbol', :a_method
                Given(/^spread \s # a note
                       out$/x) do end
                # Given('by symbol') do end
                Given(:stack) { [] }
            """,
            "words.rb": "LOUD = /shout/i.freeze",
        },
    ),
    "behave": (
        [
            "Given 3 red carts",
            "When I pay",
            "And anything",
            "* I wait",
            "Then 1, 2 remain",
            "And 7 left",
            "And 2 cukes",
        ],
        {
            "steps/a.py": r"""
                from behave import *
                from behave.cucumber_expression import use_step_matcher_for_cucumber_expressions
                from kinds import number
                register_type(Number=number, Colour=TypeBuilder.make_choice(["red", "green"]))
                PAY = "pay"
                @given("{n:d} {c:Colour} carts")
                @when(f"I {PAY}")
                @When(u"I " "wait")
                def a(context): ...
                @step("anything")
                def b(context): ...
                use_step_matcher("cfparse")
                @then("{n:Number+} remain")
                def c(context): ...
                use_step_matcher("re")
                @then(r"(?P<n>\d+) left")
                def d(context): ...
                use_step_matcher_for_cucumber_expressions()
                @then("{int} cuke(s)")
                def e(context): ...
            """,
            "steps/kinds.py": "import parse\n@parse.with_pattern(r'\\d+')\ndef number(text): ...",
        },
    ),
    "behave with a default matcher": (
        ["7 left"],
        {
            "environment.py": "from behave import use_step_matcher\nuse_step_matcher('re')",
            "steps/a.py": "@given('[0-9] left')\ndef a(context): ...",
        },
    ),
    "pytest-bdd": (
        ["Given {a} cart", "And 3 CARTS", "When I pay 1, 2", "Then SEVEN left", "And anything"],
        {
            "test_a.py": r"""
                import re
                import allure, pytest_bdd
                from hypothesis import given as generated, strategies
                from pytest_bdd import given, parsers, when as action
                from pytest_bdd.parsers import re as regular
                @given("{a} cart", target_fixture="cart")
                @given(parsers.parse("{n:d} carts"))
                @action(parsers.cfparse("I pay {n:Number+}", extra_types={"Number": int}))
                @pytest_bdd.then(regular(r"seven \w+", flags=re.IGNORECASE))
                @pytest_bdd.step("anything")
                def a(): ...
                @allure.step("a helper")
                @generated(strategies.text())
                def test_b(text): ...
            """,
            "test_b.py": "from hypothesis import given\n@given(texts())\ndef test_c(text): ...",
        },
    ),
}


@pytest.mark.parametrize("name", SUITES)
@pytest.mark.parametrize("saved", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")])
def test_definitions_are_read_however_the_file_was_saved(name, saved):
    steps, files = SUITES[name]
    report = check_steps(
        [*steps, "nothing like this"], {path: saved(textwrap.dedent(text)) for path, text in files.items()}
    )
    assert [(each.code, each.line) for each in report.findings] == [("UNDEFINED_STEP", len(steps) + 3)]
    assert report.definitions == len(steps)


BEHAVE = "from behave import given, when, step\n"
PYTEST = "from pytest_bdd import given, when, parsers\n"


def decorated(*decorators):
    return "".join(f"@{decorator}\ndef f(): ...\n" for decorator in decorators)


@pytest.mark.parametrize("imports", [BEHAVE, PYTEST])
def test_python_runners_respect_the_steps_kind(imports):
    report = check_steps(["Given x", "When y", "And x"], {"a.py": imports + decorated("given('x')", "when('y')")})
    assert [each.message for each in report.findings] == [
        'no definition matches "x" as a When; "x" (a.py:2) is a Given'
    ]


@pytest.mark.parametrize(
    ("files", "is_ambiguous"),
    [
        ({"a.py": BEHAVE + decorated("given('a cart')", "given('a {thing}')")}, False),
        ({"a.py": BEHAVE + decorated("given('a {thing}')", "given('a cart')")}, True),
        ({"a.py": BEHAVE + decorated("step('a {thing}')", "given('a cart')")}, False),
        ({"a.py": PYTEST + decorated("given('a cart')", "given(parsers.parse('a {thing}'))")}, False),
        ({"conftest.py": PYTEST + decorated("given('a cart')"), "a.py": PYTEST + decorated("given('a cart')")}, False),
        ({"a.js": "Given('a cart', f)", "b.ts": "Then('a {word}', f)"}, True),
        ({"a.js": "Given('a cart', f)", "a.rb": "Given('a cart') { }"}, False),
    ],
)
def test_a_step_is_ambiguous_only_where_its_runner_would_not_choose(files, is_ambiguous):
    assert places(check_steps(["a cart"], files)) == [("AMBIGUOUS_STEP", 3)] * is_ambiguous


def test_a_modules_own_definition_wins_over_another_modules():
    feature = "Feature: A\nScenario: B\nGiven x\nAnd y"
    files = {"a/a.feature": feature, "a/a.js": "Given('x', f)", "b/b.js": "Given('x', f); Given('y', f)"}
    assert check_files(files, modules=["a/", "b/"]).findings == []
    assert places(check_files(files)) == [("AMBIGUOUS_STEP", 3)]


def test_a_suites_own_definition_wins_over_a_ready_made_one():
    ready_made = [("ready.js", b"Given('I see {string}', f); Given('I wait', f); Given('I rest', f)")]
    assert check_steps(['I see "x"', "I wait"], {"a.js": "Given('I see {}', f)"}, ready_made=ready_made).findings == []


def test_playwright_bdd_definitions_keep_to_their_tags():
    steps = {
        "a.ts": "import { createBdd } from 'playwright-bdd';\nconst { Given } = createBdd(test, { tags: '@shop' });\n"
        "Given('x', { tags: '@a' }, f);\nGiven('x', { tags: 'not @a' }, f);",
        "@admin/b.ts": "Given('x', f)",
    }
    for path, tags in [("a.feature", "@shop @a"), ("a.feature", "@shop"), ("@admin/a.feature", "")]:
        assert check_files({path: f"{tags}\nFeature: A\nScenario: B\nGiven x"} | steps).passed
    assert places(check_steps(["x"], steps)) == [("UNDEFINED_STEP", 3)]


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.js", "\nfor (const thing of things) Given(`a ${thing}`, f);"),
        ("a.js", "let thing = 'van'; thing = pick();\nGiven('a ' + thing, f);"),
        ("a.js", "const thing = 'van';\nfunction define(thing) { Given('a ' + thing, f); }"),
        ("a.js", "const A = B, B = A;\nGiven('a ' + A, f);"),
        ("A.java", 'class A { A() {\nGiven("a " + thing(), () -> {}); } }'),
        ("a.rb", "things.each do |thing|\nGiven(/^a #{thing}$/) { }\nend"),
        ("a.py", BEHAVE + "@given('a ' + thing())\ndef f(): ..."),
    ],
)
def test_a_pattern_built_at_run_time_is_reported_and_steps_that_may_be_its_are_not(path, source):
    report = check_steps(["a cart", "the van"], {path: source})
    assert sorted(places(report)) == [("UNDEFINED_STEP", 4), ("UNREADABLE_DEFINITION", 2)]


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.js", "\nGiven(pattern(), f);"),
        ("a.js", "\nGiven('a () cart', f);"),
        ("a.js", "\nGiven(new RegExp('a (cart'), f);"),
        ("a.js", "\nGiven(/((a{1000}){1000}){1000}/, f);"),
        ("a.js", "\nGiven('a cart', function ( {"),
        ("a.js", b"// caf\xe9\nGiven('caf\xe9', f);"),
        ("a.py", BEHAVE + "def broken(:"),
        ("a.py", PYTEST + "@given(parsers.re('(?<n>a)'))\ndef f(): ..."),
        ("a.py", PYTEST + "@given(MyParser('a cart'))\ndef f(): ..."),
    ],
)
def test_a_definition_that_cannot_be_read_is_never_passed_over(path, source):
    assert ("UNREADABLE_DEFINITION", 2) in places(check_steps(["a cart"], {path: source}))


def test_a_constant_is_looked_for_in_other_files_only_if_it_is_imported():
    words = {"words.js": "export const THING = 'cart';"}
    assert check_steps(["a cart"], words | {"a.js": "import { THING } from './words'; Given(`a ${THING}`, f)"}).passed
    assert places(check_steps(["a cart"], words | {"a.js": "Given(`a ${THING}`, f)"})) == [("UNREADABLE_DEFINITION", 1)]


@pytest.mark.parametrize(
    "files",
    [
        {"a.js": "defineParameterType({ name: 'thing', regexp: things() });\nGiven('a {thing}', f)"},
        {"a.py": BEHAVE + decorated("given('a {thing:Thing}')")},
    ],
)
def test_a_parameter_type_that_cannot_be_read_is_reported_once(files):
    assert places(check_steps(["a cart", "a van"], files)) == [("UNSUPPORTED_PARAMETER", 2)]
