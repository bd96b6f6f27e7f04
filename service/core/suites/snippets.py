"""A definition to paste for an undefined step, in the language of a team's runner."""

import json
import re
from string import Template

from cucumber_expressions.expression_generator import CucumberExpressionGenerator
from cucumber_expressions.parameter_type_registry import ParameterTypeRegistry

from wayline.service.core.gherkin.model import Step, Table

_VALUE = re.compile(r'"[^"]+"|(?<![\w.])\d+(?![\w.])')
_BY_EXPRESSION = {
    "cucumber-js": "$Keyword($quoted, async function ($names) {\n  return 'pending';\n});",
    "playwright-bdd": "$Keyword($quoted, async ($fixtures) => {\n  throw new Error('not written yet');\n});",
    "cucumber-ruby": "$Keyword($single) do$block\n  pending\nend",
    "cucumber-jvm": "@$Keyword($quoted)\npublic void $function($typed) {\n    throw new PendingException();\n}",
    "reqnroll": "[$Keyword($quoted)]\npublic void $function($typed) => throw new PendingStepException();",
}
_BY_REGEXP = {
    "behat": "#[$Keyword($slashed)]\npublic function $function($dollars)\n{\n    throw new PendingException();\n}",
    "godog": "ctx.Step($anchored, func($strings) error { return godog.ErrPending })",
}
_TYPES = {"int": "int", "float": "double"}


def snippet_for(step: Step, runner: str) -> str | None:
    """There is none for a runner whose language is not known."""
    keyword = "given" if step.kind == "unknown" else step.kind
    function = "_".join(re.findall(r"[a-z]+", _VALUE.sub("", step.text).lower())[:8]) or "step"
    if runner in {"behave", "pytest-bdd"}:
        return _in_python(step, runner, keyword, function)
    if not (template := (_BY_EXPRESSION | _BY_REGEXP).get(runner)):
        return None
    generated = CucumberExpressionGenerator(ParameterTypeRegistry()).generate_expressions(step.text)[0]
    types = [_TYPES.get(str(kind.name), "String") for kind in generated.parameter_types]
    values = [f"value{number}" for number in range(1, len(types) + 1)]
    extras = ["table" if isinstance(argument, Table) else "text" for argument in step.arguments]
    types += ["DataTable" if extra == "table" else "String" for extra in extras]
    names = values + extras
    groups = [f"value{number}" for number in range(1, len(_VALUE.findall(step.text)) + 1)]
    return Template(template).substitute(
        Keyword=keyword.title(),
        function=function,
        quoted=json.dumps(generated.source, ensure_ascii=False),
        single=_single_quoted(generated.source),
        names=", ".join(names),
        fixtures=", ".join(["{}", *names]),
        block=f" |{', '.join(names)}|" if names else "",
        typed=", ".join(map("{} {}".format, types, names)),
        slashed=_single_quoted("/" + _regexp(step.text).replace("/", r"\/") + "/"),
        anchored=json.dumps(_regexp(step.text), ensure_ascii=False),
        dollars=", ".join(f"${name}" for name in groups + extras),
        strings=", ".join(f"{name} string" for name in groups),
    )


def _in_python(step: Step, runner: str, keyword: str, function: str) -> str:
    names: list[str] = []

    def field(value: re.Match[str]) -> str:
        names.append(f"value{len(names) + 1}")
        return f"{{{names[-1]}:d}}" if value[0].isdigit() else f'"{{{names[-1]}}}"'

    pattern = repr(_VALUE.sub(field, step.text.replace("{", "{{").replace("}", "}}")))
    if runner == "behave":
        names.insert(0, "context")
    else:
        pattern = f"parsers.parse({pattern})"
        names += ["datatable" if isinstance(argument, Table) else "docstring" for argument in step.arguments]
    return f"@{keyword}({pattern})\ndef step_{function}({', '.join(names)}):\n    raise NotImplementedError"


def _regexp(text: str) -> str:
    groups = [r"(\d+)" if value.isdigit() else '"([^"]*)"' for value in _VALUE.findall(text)]
    words = [re.sub(r"[\\.^$|?*+()[\]{}]", r"\\\g<0>", piece) for piece in _VALUE.split(text)]
    return "^" + "".join(map(str.__add__, words, [*groups, "$"]))


def _single_quoted(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"
