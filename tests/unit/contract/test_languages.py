"""Go, PHP, C# and Kotlin: what their readers find, and how their Cucumber runners match and choose."""

import textwrap

import pytest

from tests.fixtures.contract import check_files, check_steps, places

SUITES = {
    "go": (
        ["I owe 3", "a cart, more or less", "When I pay", "compiled", "a red van", "SHOUT a.b", "letters"],
        {
            "steps_test.go": r"""
                package shop
                import "github.com/cucumber/godog"
                func (s *shop) steps(sc *godog.ScenarioContext) {
                    sc.Step(`^I owe ` + amount + `$`, s.owe)
                    sc.Given("a cart", s.cart)
                    sc.When("^I\\spay$", s.pay)
                    sc.Step(regexp.MustCompile(`^compiled\z`), s.pay)
                    sc.Step(fmt.Sprintf(`^a %s van$`, "red"), s.pay)
                    sc.Step(`(?i)^shout \Qa.b\E$`, s.pay)
                    sc.Step(`^(?P<all>[[:alpha:]]{7})$`, s.pay)
                    // sc.Step(`.*`, s.pay)
                    mock.When(first, second)
                }
                func TestOther(t *testing.T) {
                    godog.TestSuite{Options: &godog.Options{FeatureContents: own},
                        ScenarioInitializer: func(sc *godog.ScenarioContext) { sc.Step(`.*`, f) }}.Run()
                }""",
            "words.go": "package shop\nconst other, amount = `x`, `(\\d+)`",
        },
    ),
    "php": (
        ['I OWE "a b" crowns', "1 book", "he is in", "a/b 7", "one line", "a long one", "it's £3", "named", "é"],
        {
            "FeatureContext.php": r"""
                <?php
                use Behat\Step\{Given, When};
                class FeatureContext implements Context {
                    const ITS = 'it\'s ';
                    /**
                     * Not this: @Given nothing like this
                     * @Given I owe :amount crowns
                     * @when :count book(s)
                     * @Then he/she is in
                     * @Given #^a/b (?P<n>\d)$#i
                     * @Given /^a long \
                     *   one$/
                     */
                    public function a() {}
                    /** @Given one line */
                    function b() {}
                    #[Given(self::ITS . '£:n'), When(pattern: "named")]
                    #[\Behat\Step\Then('/^\w$/u')]
                    public function c() {}
                    /** @Given nothing like this */
                    private function d() {}
                    /* @Given nothing like this */
                    public function e() { $text = '/** @Given nothing like this */'; }
                }""".lstrip()
        },
    ),
    "reqnroll": (
        ['I say "a"', "2 books", "a Red cart", "due tomorrow", "any kind", "I borrow 3 maps", "raw 1.5", "made 4"],
        {
            "Steps.cs": r'''
                using Reqnroll;
                [Binding]
                public class Steps {
                    const string Made = "made";
                    [Given(@"I say ""(.*)""")] public void A(string text) {}
                    [Given("{int} book(s)")] public void B(int count) {}
                    [Reqnroll.Given("a {Colour} cart")] public void C(Colour colour) {}
                    [GivenAttribute("due {day}")] public void D(DateTime day) {}
                    [StepArgumentTransformation("today|tomorrow", Name = "day")] public DateTime Day() {}
                    [StepDefinition("any " + "kind")] public void E() {}
                    [Given] public void Given_I_borrow_COUNT_maps(int count) {}
                    [Given("""raw {decimal}""")] public void F(decimal amount) {}
                    [Given($"{Made} {{int}}")] public void G(int count) {}
                    // [Given("nothing like this")]
                }
                public class NotBound { [Given("nothing like this")] public void A() {} }'''
        },
    ),
    "specflow": (
        ["a van", "2 books"],
        {
            "Steps.cs": """
                using TechTalk.SpecFlow;
                [Binding] class Steps {
                    [Given("a (van|cart)")] public void A(string kind) {}
                    [Given("[0-9] books?")] public void B() {}
                }"""
        },
    ),
    "kotlin": (
        ["I owe $3", "raw 4", "a red cart", "a lambda", "un panier"],
        {
            "Steps.kt": r'''
                import io.cucumber.java.en.Given
                const val OWE = "I owe"
                class Steps : En {
                    @Given("$OWE \${int}")
                    fun a(amount: Int) {}

                    @Given(value = """^raw (\d)${'$'}""")
                    fun b(count: Int) {}

                    @ParameterType("red|green")
                    fun colour(name: String) = name

                    @Given("a {colour} " + Words.CART)
                    fun c(colour: String) {}

                    init {
                        Given("a lambda") { -> println("Given") }
                    }

                    @Soit("un panier")
                    fun d() {}
                }
            ''',
            "Words.kt": 'object Words {\n    const val CART = "cart"\n}\n',
        },
    ),
}


@pytest.mark.parametrize("name", SUITES)
@pytest.mark.parametrize("saved", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")])
def test_definitions_are_read_however_the_file_was_saved(name, saved):
    steps, files = SUITES[name]
    saved_files = {path: saved(textwrap.dedent(text)) for path, text in files.items()}
    report = check_steps([*steps, "nothing like this"], saved_files)
    assert [(each.code, each.line) for each in report.findings] == [("UNDEFINED_STEP", len(steps) + 3)]
    assert report.definitions == len(steps)


def bindings(*methods):
    return {"Steps.cs": f"using Reqnroll; [Binding] class Steps {{ {' '.join(methods)} }}"}


@pytest.mark.parametrize(
    ("other", "codes"),
    [
        ('[Given("I pay (.*)")] void B(string amount) {}', ["AMBIGUOUS_STEP"]),
        ('[Given("I pay (.*)")] void B(bool amount) {}', []),
        ('[Given("I pay {int}")] void B(int amount, DataTable rows) {}', []),
        ('[Given("I pay {int}"), Scope(Tag = "shop")] void B(int amount) {}', []),
        ('[Given("I pay {int}"), Scope(Tag = "desk")] void B(int amount) {}', []),
        ('[When("I pay {int}")] void B(int amount) {}', []),
        ('[Given("I pay 3")]', []),
    ],
)
def test_reqnroll_chooses_by_kind_scope_and_parameters(other, codes):
    files = bindings(other, '[Given("I pay {int}")] void A(int amount) {}')
    report = check_files({"a.feature": "@shop\nFeature: A\nScenario: B\nGiven I pay 3"} | files)
    assert [code for code, _ in places(report)] == codes


@pytest.mark.parametrize(("scope", "passes"), [('Feature = "a"', True), ('Scenario = "C"', False)])
def test_a_scoped_definition_serves_only_its_scope(scope, passes):
    assert check_steps(["x"], bindings(f'[Given("x")] [Scope({scope})] void A() {{}}')).passed == passes


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.rb", "Given('x') { step %(I pay #{sum} crowns) }\nGiven('I pay {int} crowns') { }"),
        ("a.rb", "Given('x') do\n steps <<~TEXT\n  Given y\n  And z\n TEXT\nend\nGiven('y') { }\nGiven('z') { }"),
        (
            "a.py",
            "@given('x')\ndef a(context): context.execute_steps('Given y %d' % n)\n@given('y {n:d}')\ndef b(c): ...",
        ),
        ("a.py", "@given('x')\ndef a(context):\n b(context)\n@given('y')\ndef b(context): ..."),
        ("a.js", "Given('x', function () { Step(this, 'y'); });\nGiven('y', f);"),
        (
            "a.go",
            "package a\nfunc f(sc *godog.ScenarioContext) { sc.Step(`x`, a); sc.Step(`y`, b); _ = godog.Steps{`y`} }",
        ),
        ("A.php", "<?php class A { /** @Given x */\nfunction a() { $this->b(); }\n/** @Given y */\nfunction b() {} }"),
        ("A.cs", '[Binding] class A : Steps { [Given("x")] void F() { Given("y"); } [Given("y")] void G() {} }'),
    ],
)
def test_a_definition_that_another_calls_is_in_use(path, source):
    report = check_steps(["x"], {path: source})
    assert (report.findings, report.definitions > 1) == ([], True)


@pytest.mark.parametrize(
    "source",
    [
        "const When = (all, body) => all.forEach((one) => cucumber.When(one, body));\nWhen(['a', 'b'], f);",
        "function define(texts, f) { const all = [texts].flat(); for (const t of all) Given(t, f); }\n"
        "define(['a'], f); define('b', f);",
        "for (const text of ['a', 'b']) Given(text, f);",
        "(0, cucumber_1.Given)(/^a$/, f); (0, cucumber_1.Given)('b', f);",
    ],
)
def test_patterns_given_through_a_wrapper_or_a_loop_are_known(source):
    assert places(check_steps(["a", "b", "c"], {"a.js": source}), "error", "warning", "info") == [("UNDEFINED_STEP", 5)]


@pytest.mark.parametrize(
    "files",
    [
        {"a.js": "Given(pattern(), f);\nGiven('x', f)"},
        {"a.py": "from behave import given\n@given(pattern())\ndef f(): ...\n@given('x')\ndef g(): ..."},
    ],
)
def test_a_step_that_an_unknown_pattern_may_match_is_a_warning_that_names_it(files):
    report = check_steps(["x", "y"], files)
    (undefined,) = [each for each in report.findings if each.code == "UNDEFINED_STEP"]
    assert (report.passed, undefined.severity) == (True, "warning")
    assert f"the pattern at {next(iter(files))}:" in undefined.message
    assert not check_steps(["x", "y"], files, severity={"UNDEFINED_STEP": "error"}).passed
