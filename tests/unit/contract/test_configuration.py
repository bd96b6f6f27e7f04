"""Suites on disk bind as their Cucumber runners' configurations say."""

import json
import textwrap

import pytest

from wayline.service.core.contract.check import check
from wayline.service.core.errors import BadFiles
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import read_feature
from wayline.service.host.gather import bindings_of
from wayline.service.host.suites.recognise import recognise
from wayline.tui.cli.check_inputs import check_inputs

# Line 3 is bound, line 4 has a typo, and line 7 is in a scenario that each configuration leaves out.
FEATURE = "Feature: Loans\nScenario: Borrow\nWhen I borrow\nWhen I retrun\n@later\nScenario: Renew\nWhen I renew\n"
JS = "When('I borrow', () => {});"
RUBY = "When('I borrow') { }"
PYTHON = "@when('I borrow')\ndef borrow(context): ..."
CSHARP = 'using Reqnroll;\n[Binding] class Steps { [When("I borrow")] public void A() {} }'
CUCUMBER_JS = '{"devDependencies": {"@cucumber/cucumber": "12"}}'
CYPRESS = {"devDependencies": {"@badeball/cypress-cucumber-preprocessor": "26"}}


def php(name, heading=""):
    return f"<?php\nnamespace App;\nclass {name} {heading} {{\n/** @When I borrow */\npublic function a() {{}} }}"


def java(package):
    return f'package {package};\nimport io.cucumber.java.en.When;\nclass Steps {{ @When("I borrow") void a() {{}} }}'


def go(options, imports=""):
    suite = f"godog.TestSuite{{ScenarioInitializer: steps, Options: &godog.Options{{{options}}}}}"
    steps = "func steps(sc *godog.ScenarioContext) { sc.Step(`^I borrow$`, f) }"
    steps += '\nvar words = strings.Fields(\n\t"footsteps"\n)'
    return f"package a\nimport (\n\t{imports}\n)\n{steps}\nfunc TestAll(t *testing.T) {{ {suite}.Run() }}\n"


def project(packages="Reqnroll.xUnit", more=""):
    return f'<Project><ItemGroup><PackageReference Include="{packages}" />{more}</ItemGroup></Project>'


@pytest.fixture
def found(tmp_path, monkeypatch):
    monkeypatch.setattr("wayline.service.host.suites.gems._SYSTEM_HOMES", [])

    def run(files, path=".", steps=(), saved=str.encode):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(saved(textwrap.dedent(text)))
        inputs = check_inputs([tmp_path / path], [tmp_path / each for each in steps], base=tmp_path)
        run.report = check(*inputs)
        return [(each.severity, each.code, each.line) for each in run.report.findings if each.severity != "info"]

    return run


# Each has a second definition of the bound step, which its configuration does not load.
CONFIGURED = {
    "cucumber-js with no default profile": {
        "package.json": CUCUMBER_JS,
        "cucumber.yml": "desk: -r desk -t 'not @later'\nkiosk: -r kiosk -t 'not @later'\nquiet: -f summary",
        "features/a.feature": FEATURE,
        "desk/a.js": JS,
        "kiosk/a.js": JS,
    },
    "cucumber-js with definitions for each tag": {
        "package.json": json.dumps({"scripts": {tag: f"cucumber-js -t @{tag} -r {tag}" for tag in ("desk", "kiosk")}}),
        "features/a.feature": "@desk\nFeature: Desk\nScenario: Borrow\nWhen I retrun\nWhen I borrow\n",
        "features/b.feature": "@kiosk\nFeature: Kiosk\nScenario: Scan\nWhen I scan\n",
        "desk/a.js": JS,
        "kiosk/a.js": JS.replace("borrow", "scan"),
    },
    "cucumber-jvm with JUnit's tag filters": {
        "pom.xml": "<project>cucumber</project>",
        "src/test/resources/a.feature": FEATURE,
        "src/test/java/Run.java": '@Suite @IncludeEngines("cucumber") @IncludeTags("!slow | fast")'
        ' @ExcludeTags({"draft", "(later & !now)"}) class Run {}',
        "src/test/java/Steps.java": java("desk"),
    },
    "cucumber-js module": {
        "package.json": CUCUMBER_JS,
        "cucumber.mjs": "const common = { import: ['glue/**/*.{js,ts}'] };\n"
        "export default { ...common, paths: ['specs'], tags: process.env.TAGS || 'not @later' };",
        "specs/a.feature": FEATURE,
        "glue/a.js": "import '../lib/steps.js';",
        "lib/steps.ts": JS,
        "specs/old.js": JS,
    },
    "cucumber-js command line": {
        "package.json": json.dumps({"scripts": {"test": "cucumber-js -p ci", "one": "cucumber-js --tags @later"}}),
        "cucumber.js": "module.exports = { ci: ['--require glue', `--tags 'not @later'`].join(' ') };",
        "features/a.feature": FEATURE,
        "glue/a.js": JS,
        "features/old.js": JS,
    },
    "playwright-bdd": {
        "package.json": "{}",
        "playwright.config.ts": "defineBddConfig({ features: 'e2e/*.feature', steps: ['glue/*.ts'],\n"
        "tags: 'not @later' })",
        "e2e/a.feature": FEATURE,
        "glue/a.ts": JS,
        "e2e/old.ts": JS,
    },
    "cypress": {
        "package.json": json.dumps(
            CYPRESS | {"cypress-cucumber-preprocessor": {"stepDefinitions": "glue/[filepart].js"}}
        ),
        "cypress/cypress.config.js": "module.exports = defineConfig({ env: { tags: 'not @later' } });",
        "cypress/e2e/a.feature": FEATURE,
        "glue/a.js": JS,
        "glue/b.js": JS,
    },
    "webdriverio": {
        "package.json": "{}",
        "wdio.conf.js": "exports.config = { specs: ['./e2e/**/*.feature'],\n"
        "cucumberOpts: { require: ['./glue/a.js'], tags: 'not @later' } };",
        "e2e/a.feature": FEATURE,
        "glue/a.js": JS,
        "glue/b.js": JS,
    },
    "cucumber-ruby": {
        "config/cucumber.yml": "<%\nusual = \"-f #{ENV['FORMAT']} -r glue --tags ~@later\"\n%>\n"
        "default: <%= usual %>\n",
        "features/a.feature": FEATURE,
        "glue/a.rb": RUBY,
        "features/old.rb": RUBY,
    },
    "behave": {
        "behave.ini": "[behave]\ndefault_tags = -later\nstage = live\n",
        "features/a.feature": FEATURE,
        "features/live_steps/a.py": "from behave import when\nimport library.loans",
        "library/loans.py": PYTHON,
        "features/steps/a.py": PYTHON,
    },
    "pytest-bdd": {
        "pytest.ini": "[pytest]\nbdd_features_base_dir = specs\naddopts = -m 'not later'\n",
        "specs/a.feature": FEATURE,
        "tests/test_a.py": "from pytest_bdd import scenarios\nscenarios('a.feature')",
        "tests/conftest.py": f"from pytest_bdd import when\n{PYTHON}",
        "tests/test_b.py": f"from pytest_bdd import when\n{PYTHON.replace('borrow', 'retrun')}",
    },
    "cucumber-jvm with JUnit 4": {
        "pom.xml": "<project>cucumber</project>",
        "src/test/resources/a.feature": FEATURE,
        "src/test/java/Run.java": '@CucumberOptions(glue = {"desk"}, tags = "not @later") class Run {}'
        ' // glue = "kiosk"',
        "src/test/java/desk/Steps.java": java("desk.loans"),
        "src/test/java/kiosk/Steps.java": java("kiosk"),
    },
    "cucumber-jvm with a shared module": {
        "settings.gradle": "",
        "app/build.gradle": "dependencies { testImplementation project(':shared') }",
        "app/src/test/resources/a.feature": FEATURE,
        "app/src/test/resources/junit-platform.properties": "cucumber.filter.tags=not @later\n",
        "shared/build.gradle": "",
        "shared/src/main/java/Steps.java": java("shared"),
        "other/build.gradle": "",
        "other/src/main/java/Steps.java": java("other"),
    },
    "godog": {
        "go.mod": "module example.com/a",
        "specs/a.feature": FEATURE,
        "test/a_test.go": go('Paths: []string{"../specs"}, Tags: "~@later", Strict: true'),
        "other/a_test.go": go(""),
    },
    "behat": {
        "behat.yml.dist": "imports: [config/suites.yml]\ndefault:\n  gherkin: {filters: {tags: ~@later}}\n",
        "Makefile": "test:\n\tvendor/bin/behat --strict\n",
        "config/suites.yml": "default:\n  suites:\n    desk:\n      paths: [%paths.base%/specs]\n"
        "      contexts: [app.desk]",
        "config/services.xml": r'<service id="app.desk" class="App\DeskContext" />',
        "specs/a.feature": FEATURE,
        "src/DeskContext.php": "<?php\nnamespace App;\nclass DeskContext extends Loans {}",
        "src/Loans.php": php("Loans"),
        "src/KioskContext.php": php("KioskContext"),
    },
    "behat in PHP": {
        "behat.php": r"""<?php use App\Loans; use Behat\Config\Config;
            return (new Config())->withProfile((new Profile('default'))
                ->withTesterOptions((new TesterOptions())->withStrictResultInterpretation())
                ->withSuite((new Suite('desk'))->withContexts(Loans::class)->withFilter(new TagFilter('~@later'))));
        """.replace(" use ", "\nuse "),
        "features/a.feature": FEATURE,
        "src/Loans.php": php("Loans"),
        "src/KioskContext.php": php("KioskContext"),
    },
    "reqnroll": {
        "Specs/Specs.csproj": project(more=r'<ProjectReference Include="..\Shared\Shared.csproj" />'),
        "Specs/reqnroll.json": '{\n// a note\n"bindingAssemblies": [{"assembly": "Shared"}]}',
        "Specs/a.feature": FEATURE.replace("@later", "@ignore"),
        "Shared/Shared.csproj": project(),
        "Shared/Steps.cs": CSHARP,
        "Other/Other.csproj": project(),
        "Other/Steps.cs": CSHARP.replace("Steps", "Other"),
    },
}


@pytest.mark.parametrize("name", CONFIGURED)
@pytest.mark.parametrize("saved", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")])
def test_only_the_typo_that_the_runner_would_meet_is_an_error(found, name, saved):
    assert found(CONFIGURED[name], saved=saved) == [("error", "UNDEFINED_STEP", 4)]


@pytest.mark.parametrize("name", ["cucumber-js module", "behat", "reqnroll", "cucumber-jvm with a shared module"])
def test_one_feature_alone_binds_as_in_its_suite(found, name):
    feature = next(path for path in CONFIGURED[name] if path.endswith(".feature"))
    assert found(CONFIGURED[name], feature) == [("error", "UNDEFINED_STEP", 4)]


def test_a_manual_scenario_is_checked_although_the_runner_leaves_it_out(found):
    files = {"cucumber.yml": "default: --tags 'not @manual'", "features/a.js": JS}
    feature = FEATURE.replace("@later", "@manual").replace("retrun", "borrow")
    assert found(files | {"features/a.feature": feature}) == [("error", "UNDEFINED_STEP", 7)]


def test_a_step_must_be_defined_in_each_behat_suite_that_runs_it(found):
    suites = (
        "default:\n  testers: {strict: true}\n  suites:\n    ui: {contexts: [App\\Ui]}\n    api: {contexts: [App\\Api]}"
    )
    files = {"behat.yml": suites, "Ui.php": php("Ui"), "Api.php": php("Api").replace("borrow", "lend")}
    assert found(files | {"features/a.feature": "Feature: A\nScenario: B\nWhen I borrow"}) == [
        ("error", "UNDEFINED_STEP", 3)
    ]
    assert '"I borrow" in the suite api' in found.report.findings[-1].message


@pytest.mark.parametrize(
    ("files", "remedy"),
    [
        ({"go.mod": "module a", "a_test.go": go("")}, "Strict: true"),
        ({"features/bootstrap/FeatureContext.php": php("FeatureContext").replace("namespace App;", "")}, "--strict"),
        ({"a.csproj": project("Reqnroll.NUnit"), "Steps.cs": CSHARP}, "missingOrPendingStepsOutcome"),
        ({"Gemfile.lock": "GEM\n  specs:\n    cucumber (9.2.0)\n", "features/a.rb": RUBY}, "--strict"),
    ],
)
def test_an_undefined_step_that_fails_no_run_is_a_warning_that_says_how_to_make_it_fail(found, files, remedy):
    assert found(files | {"features/a.feature": FEATURE}) == [("warning", "UNDEFINED_STEP", line) for line in (4, 7)]
    assert remedy in found.report.findings[0].message


IDLE_GEMS = "gem 'cucumber-rails'\ngem 'desk-steps', require: false\n# gem 'old-steps'\n"
PACKAGES = {
    "gem": (
        {"features/support/env.rb": "require 'capybara/cucumber'\nrequire 'shelf/cucumber'"},
        {
            "vendor/bundle/ruby/3.3.0/gems/shelf-2.0.0/lib/shelf/cucumber.rb": "require 'shelf/loans'",
            "vendor/bundle/ruby/3.3.0/gems/shelf-2.0.0/lib/shelf/loans.rb": f"{RUBY}\nWhen('unused') {{ }}",
        },
    ),
    **{
        f"gem by Bundler as {required}": (
            {"features/support/env.rb": "Bundler.require(:test)", "Gemfile": f"{IDLE_GEMS}  gem {entry}"},
            {f"vendor/bundle/ruby/3.3.0/gems/shelf-steps-2.0.0/lib/{required}.rb": RUBY},
        )
        for entry, required in [
            ("'shelf-steps'", "shelf-steps"),
            ("'shelf-steps', '~> 2'", "shelf/steps"),
            ("'shelf-steps', require: ['shelf', 'shelf/cucumber']", "shelf/cucumber"),
        ]
    },
    "npm": (
        {
            "package.json": '{"devDependencies": {"@cucumber/cucumber": "12", "shelf-steps": "1"}}',
            "features/a.js": "require('shelf-steps');\nconst note = `taken from 'steps'`;",
        },
        {"node_modules/shelf-steps/package.json": '{"main": "lib/all.js"}', "node_modules/shelf-steps/lib/all.js": JS},
    ),
    **{
        f"npm by {key}": (
            {
                "package.json": '{"devDependencies": {"@cucumber/cucumber": "12", "shelf-steps": "1"}}',
                "cucumber.js": f"module.exports = {{ default: {{ {key}: [{module}] }} }};",
            },
            {"node_modules/shelf-steps/index.js": JS},
        )
        for key, module in [("require", "require.resolve('shelf-steps')"), ("requireModule", "'shelf-steps'")]
    },
    "pip": (
        {"features/steps/a.py": "import behave\nfrom shelf.steps import *"},
        {".venv/lib/python3.12/site-packages/shelf/steps.py": PYTHON},
    ),
    "composer": (
        {"behat.yml": "default:\n  suites: {a: {contexts: [App\\ShelfContext]}}\n  testers: {strict: true}"},
        {"vendor/app/shelf/src/ShelfContext.php": php("ShelfContext")},
    ),
    "go": (
        {"go.mod": "module a", "a_test.go": go("Strict: true", '"example.com/shelfsteps"').replace("I borrow", "x")},
        {"vendor/example.com/shelfsteps/a.go": go("")},
    ),
}


@pytest.mark.parametrize("name", PACKAGES)
def test_a_packages_steps_are_read_where_it_is_installed_and_its_absence_is_said_once(found, name):
    files, installed = PACKAGES[name]
    assert [finding[:2] for finding in found(files | {"features/a.feature": FEATURE})] == [("warning", "UNREAD_STEPS")]
    assert not found.report.steps_checked
    assert found(installed) == [("error", "UNDEFINED_STEP", 4), ("error", "UNDEFINED_STEP", 7)]
    assert not [each for each in found.report.findings if each.path in installed]


def test_the_steps_of_an_installed_pytest_plugin_are_read_although_nothing_imports_it(found):
    packages = ".venv/lib/python3.12/site-packages"
    files = {
        "test_a.py": "from pytest_bdd import *\nscenarios('features')\n@when('I renew')\ndef renew(): ...",
        "features/a.feature": FEATURE,
        f"{packages}/shelf_qa-1.dist-info/METADATA": "Name: shelf-qa\nRequires-Dist: pytest-bdd>=8",
        f"{packages}/shelf_qa-1.dist-info/entry_points.txt": "[pytest11]\nshelf = shelf_qa.plugin",
        f"{packages}/shelf_qa/plugin.py": f"from pytest_bdd import when\n{PYTHON}",
    }
    assert found(files) == [("error", "UNDEFINED_STEP", 4)]


def npm(*names, **more):
    return {"package.json": json.dumps({"devDependencies": dict.fromkeys(["@cucumber/cucumber", *names], "1"), **more})}


IN_MODULES = ["features/*.js", "node_modules/shelf/a/*.js", "./node_modules/shelf/b/*.js"]
BDD = f"defineBddConfig({{features: 'features', steps: {IN_MODULES}}});"
WDIO = f"exports.config = {{specs: ['features/*.feature'], cucumberOpts: {{require: {IN_MODULES}}}}};"
GO_STEPS = "func more(sc *godog.ScenarioContext) {\n\tweb := qa.New()\n\tweb.Add(sc)\n}\n"
ABSENT = {
    "loaded for its effect": npm("@shelf/qa") | {"features/b.js": "require('@shelf/qa');"},
    "in no manifest": npm() | {"features/b.js": "require('@shelf/steps');"},
    "named like a formatter": npm("json-steps") | {"features/b.js": "const all = require('json-steps');"},
    "by a relative path": npm("shelf") | {"features/b.js": "require('../node_modules/shelf/lib');"},
    "with a parameter type": npm("a-steps") | {"features/b.js": "require('a-steps');\nWhen('I retru{end}', f);"},
    "two of them": npm("a-steps", "b-steps") | {"features/b.js": "require('a-steps');\nrequire('b-steps');"},
    "cucumber-js's paths": npm() | {"cucumber.json": json.dumps({"default": {"require": IN_MODULES}})},
    "Cypress's paths": {
        "package.json": json.dumps(CYPRESS | {"cypress-cucumber-preprocessor": {"stepDefinitions": IN_MODULES}})
    },
    "playwright-bdd's paths": {"playwright.config.js": BDD},
    "WebdriverIO's paths": {"wdio.conf.js": WDIO},
    "a star import": {"features/steps/a.py": f"from shelf_qa.web import *\n{PYTHON}"},
    "an import that is not used": {"features/steps/a.py": f"import shelf_qa.web  # noqa: F401\n{PYTHON}"},
    "a plugin of pytest's": {
        "conftest.py": "pytest_plugins = ['shelf_qa.plugin']",
        "test_a.py": f"from pytest_bdd import *\nscenarios('features')\n{PYTHON}",
    },
    "a gem named like a formatter": {"features/a.rb": f"require 'shelf/report_steps'\n{RUBY}"},
    "given godog's context": {"go.mod": "module a", "a_test.go": go("Strict: true", '"example.com/qa"') + GO_STEPS},
    "two of Behat's contexts": {"behat.yml": "default:\n  suites: {a: {contexts: [A\\OneContext, A\\TwoContext]}}"},
}


@pytest.mark.parametrize("name", ABSENT)
def test_packages_that_are_not_installed_give_one_warning_and_no_error(found, name):
    own = {"features/a.js": JS} if any(path.endswith((".js", ".json")) for path in ABSENT[name]) else {}
    findings = found(ABSENT[name] | own | {"features/a.feature": FEATURE})
    assert [finding[:2] for finding in findings] == [("warning", "UNREAD_STEPS")]
    assert not found.report.steps_checked


@pytest.mark.parametrize(
    "files",
    [
        npm("dotenv", "axios") | {"features/a.js": f"require('dotenv').config();\nconst a = require('axios');\n{JS}"},
        {"features/steps/a.py": f"from hamcrest import *\nimport shelf_qa  # noqa: E402\n{PYTHON}"},
        {"go.mod": "module a", "a_test.go": go("Strict: true", '"example.com/qa"') + GO_STEPS.replace("(sc)", "()")},
    ],
)
def test_an_absent_library_without_steps_hides_no_typo(found, files):
    assert found(files | {"features/a.feature": FEATURE}) == [("error", "UNDEFINED_STEP", line) for line in (4, 7)]


@pytest.mark.parametrize("tags", ['"not @later"', "not @later  # until May"])
def test_tags_that_cannot_be_read_are_named_and_fail_nothing(found, tags):
    files = {"behave.ini": f"[behave]\ntags = {tags}", "features/steps/a.py": PYTHON, "features/a.feature": FEATURE}
    assert found(files) == [("warning", "UNDEFINED_STEP", line) for line in (4, 7)]
    assert "tags cannot be read" in found.report.findings[0].message


def test_a_configured_language_that_gherkin_lacks_is_named(found):
    found(
        {"cucumber.yml": "default: --language french", "features/a.js": JS, "features/a.feature": "Fonctionnalité: A"}
    )
    assert 'the language "french"' in found.report.findings[0].message


@pytest.mark.parametrize(
    ("text", "named"),
    [('project =\xa0"a"', "no-break space"), ("project = “a”", "quotation mark"), ("a = 1\rb = 2", "carriage return")],
)
def test_a_character_that_only_looks_right_is_named_in_toml(found, text, named):
    with pytest.raises(BadFiles, match=named):
        found({"wayline.toml": text})


def test_a_configuration_that_cannot_be_parsed_is_named_and_fails_nothing(found):
    files = {"cucumber.yml": "default: [", "features/a.js": JS, "features/a.feature": FEATURE}
    assert found(files) == [("warning", "UNREAD_STEPS", 1)]
    assert found.report.findings[0].path == "cucumber.yml"
    assert found({"features/a.feature": "Feature: A\nScenario: B\nWhen I borrow"}) == [("warning", "UNREAD_STEPS", 1)]


@pytest.mark.parametrize(
    "files",
    [
        {"features/support/env.rb": 'Dir["#{__dir__}/../../lib/*.rb"].each { |file| require file }', "lib/a.rb": RUBY},
        {"features/a.js": "require('cucumber');\nfiles.forEach((file) => require(file));", "lib/a.js": JS},
        {"features/steps/a.py": "import behave\nimportlib.import_module(name)", "lib/a.py": PYTHON},
    ],
)
def test_definitions_that_code_may_load_serve_steps_and_get_no_findings(found, files):
    files = files | {"samples/broken.js": "When('a {nothing} step', f)"}
    assert found(files | {"features/a.feature": FEATURE}) == [("error", "UNDEFINED_STEP", line) for line in (4, 7)]


def test_named_definitions_replace_the_configured_ones_and_the_tags_still_count(found):
    assert found(CONFIGURED["cucumber-ruby"], steps=["features"]) == [("error", "UNDEFINED_STEP", 4)]


def test_a_feature_that_no_configuration_runs_gets_warnings(found):
    files = {"cucumber.json": "{}", "features/a.js": JS, "features/a.feature": FEATURE, "samples/b.feature": FEATURE}
    assert [severity for severity, _, _ in found(files)] == ["error", "error", "warning", "warning"]


def test_a_stray_file_or_an_unread_language_does_not_make_steps_undefined(found):
    assert found({"features/a.feature": FEATURE, "docs/old.js": "When('I wander', f)"}) == []
    assert not found.report.steps_checked
    assert found({"tests/steps.rs": '#[when("I borrow")]\nfn borrow() {}'}) == [("warning", "UNREAD_STEPS", 1)]


@pytest.mark.parametrize(
    "files",
    [
        {"features/steps/a.py": PYTHON},
        {"features/a.rb": RUBY},
        {"pom.xml": "<project>cucumber</project>", "src/Steps.java": java("desk"), "package.json": CUCUMBER_JS},
    ],
)
def test_a_stray_javascript_file_beside_another_runner_is_no_suite_unless_it_is_started(found, tmp_path, files):
    stray = {"features/a.feature": FEATURE, "features/old.js": "require('@cucumber/cucumber');\nWhen('I wander', f);"}
    assert [line for _, _, line in found(files | stray)] == [4, 7]
    assert "cucumber-js" not in [suite.runner for suite in recognise(tmp_path)]
    assert 3 in [line for _, _, line in found({"cucumber.json": "{}"})]


def test_behave_reads_its_own_looser_gherkin_and_old_versions_forgive_case_and_colons(found):
    feature = "Feature: A\nScenario: B\nWhen I borrow\n'''\ntext\n'''\nand I BORROW:\n| a |\n"
    assert found({"features/a.feature": feature, "features/steps/a.py": PYTHON}) == [("error", "UNDEFINED_STEP", 7)]
    assert found({"requirements.txt": "behave==1.2.6\n"}) == []


def test_pytest_bdd_runs_only_the_last_of_two_namesakes(found):
    test = f"from pytest_bdd import scenarios, when\nscenarios('.')\n{PYTHON}"
    feature = "Feature: A\nScenario: B\nWhen I retrun\nScenario: B\nWhen I borrow\n"
    assert found({"test_a.py": test, "a.feature": feature}) == [("warning", "DUPLICATE_NAME", 4)]


def test_features_in_markdown_are_checked(found):
    text = """\
        # Feature: Loans

        Some prose, which says: Given nothing.

        ## Scenario Outline: Borrow
        * When I <act>

        ### Examples:
          | act    |
          | ------ |
          | borrow |
          | retrun |
    """
    files = {"package.json": CUCUMBER_JS, "features/a.feature.md": text, "features/a.js": JS, "features/b.md": "x"}
    assert found(files) == [("error", "UNDEFINED_STEP", 6)]
    assert (found.report.features, found.report.scenarios) == (1, 1)


@pytest.mark.parametrize(
    ("definition", "values"),
    [
        ("When('I lend {string} for {int} day(s)', f)", ["An atlas", "14"]),
        ('When(/^I lend "((An) .*)" for (\\d+) days(!)?$/, f)', ["An atlas", "14"]),
    ],
)
def test_a_recognised_suite_says_which_definition_serves_each_step(found, tmp_path, definition, values):
    feature = 'Feature: A\nScenario: B\nWhen I lend "An atlas" for 14 days\nThen nothing\n'
    found({"package.json": CUCUMBER_JS, "features/a.feature": feature, "features/a.js": f"\n{definition}"})
    (suite,) = recognise(tmp_path)
    (pickle,) = compile_pickles(read_feature("features/a.feature", feature.encode()))
    lend, nothing = bindings_of(suite, base=tmp_path).serving(pickle)
    assert (suite.runner, suite.folder, lend.definition.line, nothing.definition) == ("cucumber-js", tmp_path, 2, None)
    assert [lend.step.text[start:end] for start, end in lend.arguments] == values
