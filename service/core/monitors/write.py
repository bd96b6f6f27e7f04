"""Writes a monitor as the TOML that a person would, with its script readable and exact."""

import json
import re
from typing import Any

from wayline.service.core.monitors.model import Monitor

_UNFIT_FOR_LITERAL = re.compile(r"'''|[\x00-\x08\x0b-\x1f\x7f]")


def write_monitor(monitor: Monitor) -> str:
    top = monitor.model_dump(exclude_defaults=True)
    metadata = top.pop("metadata")
    spec = {"interval": monitor.spec.interval, "timeout": monitor.spec.timeout} | top.pop("spec")
    script = spec.pop("script", None)
    scenarios = spec.pop("scenarios", [])
    if monitor.spec.browser and "viewport" in spec["browser"]:
        spec["browser"]["viewport"] = monitor.spec.browser.viewport.model_dump()
    source = metadata.pop("source", {})
    steps = source.pop("steps", [])
    tables = [_pairs(top), f"[metadata]\n{_pairs(metadata)}"]
    if source:
        tables.append(f"[metadata.source]\n{_pairs(source)}")
    tables += [f"[[metadata.source.steps]]\n{_pairs(step)}" for step in steps]
    script_pair = f"script = {_block(script)}\n" if script else ""
    tables.append(f"[spec]\n{_pairs(spec)}{script_pair}")
    tables += [f"[[spec.scenarios]]\n{_pairs(scenario)}" for scenario in scenarios]
    return "\n".join(tables)


def with_script(text: str, script: str) -> str:
    """A monitor's file with another script. Its comments, layout, line ends and byte-order mark stay."""
    import tomlkit

    body = text.removeprefix("\ufeff")
    document: Any = tomlkit.parse(body)
    document["spec"]["script"] = tomlkit.value(_block(script).replace("\n", "\r\n" if "\r\n" in body else "\n"))
    return text[: len(text) - len(body)] + tomlkit.dumps(document)


def _pairs(table: dict[str, Any]) -> str:
    return "".join(f"{_pair(key, value)}\n" for key, value in table.items())


def _pair(key: str, value: object) -> str:
    return f"{key if re.fullmatch('[A-Za-z0-9_-]+', key) else _value(key)} = {_value(value)}"


def _value(value: object) -> str:
    match value:
        case dict() if value:
            return f"{{ {', '.join(_pair(*item) for item in value.items())} }}"
        case list():
            return f"[{', '.join(map(_value, value))}]"
    # JSON writes strings, numbers and booleans as TOML does, except for DEL.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def _block(script: str) -> str:
    if not _UNFIT_FOR_LITERAL.search(script):
        return f"'''\n{script}'''"
    return '"""\n' + "\n".join(_value(line)[1:-1] for line in script.split("\n")) + '"""'
