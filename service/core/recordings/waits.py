"""Says a `waitForElement` step as `app.waitFor` calls."""

from wayline.service.core.recordings.javascript import Code, call, expression
from wayline.service.core.recordings.read import Step
from wayline.service.core.recordings.selectors import Selector

_PROPERTIES = {"value": "value", "innerText": "text", "textContent": "text"}
_STATES = {"checked": ("unchecked", "checked"), "disabled": ("enabled", "disabled")}


def wait_calls(step: Step, selector: Selector, timeout: int | None) -> list[Code] | None:
    """The calls for a wait, or None if the script API cannot say it. `visible: false` negates the whole condition."""
    expected = _expectations(step)
    if expected is None or (not step.visible and (expected or step.attributes or step.operator == "==")):
        return None
    if step.operator == "==":
        calls = [call("app.waitFor", selector, count=step.count, timeout=timeout)]
    else:
        # At least n means that the nth is there; at most n, that the one after it is not.
        at_least = step.operator == ">="
        index = step.count - at_least
        if index < 0:
            return None
        state = None if at_least == step.visible else "hidden"
        calls = [call("app.waitFor", selector | ({"nth": index} if index else {}), state=state, timeout=timeout)]
    calls += [call("app.waitFor", selector, **option, timeout=timeout) for option in expected]
    for name, value in step.attributes.items():
        holds = Code(f"{call('app.attribute', selector | {'nth': 0}, name)} === {expression(value)}")
        calls.append(call("app.assert", holds, f"{name} should be {value}"))
    return calls


def _expectations(step: Step) -> list[dict[str, str]] | None:
    options = []
    for name, value in step.properties.items():
        if name in _PROPERTIES and isinstance(value, str):
            options.append({_PROPERTIES[name]: value})
        elif name in _STATES and isinstance(value, bool):
            options.append({"state": _STATES[name][value]})
        else:
            return None
    return options
