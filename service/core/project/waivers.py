"""The waivers file: scenarios that a person accepts although the proof does not hold for them."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator

from wayline.service.core.errors import BadInput
from wayline.service.core.journeys.proof import Proof, ScenarioProof
from wayline.service.core.project.toml_file import Section, read_toml
from wayline.service.core.project.working_copy import WAIVERS
from wayline.service.core.text import decode, storable

MAX_REASON_CHARACTERS = 2000
_EMPTY = "# Scenarios accepted without proof. A waiver lapses when its scenario or that one's definitions change.\n"


def _not_blank(reason: str) -> str:
    if not reason.strip():
        raise ValueError("is empty, but a waiver needs one")
    return reason


class Waiver(Section):
    feature: str
    scenario: str
    reason: Annotated[str, AfterValidator(_not_blank)]
    by: str = ""
    fingerprint: str


class WaiversFile(Section):
    version: Literal[1] = 1
    waivers: list[Waiver] = []


def read_waivers(path: str, content: bytes) -> list[Waiver]:
    return read_toml(WaiversFile, path, content).waivers


def checked_reason(reason: str) -> str:
    if not 0 < len(reason.strip()) <= MAX_REASON_CHARACTERS:
        raise BadInput(f"a waiver needs a reason of 1 to {MAX_REASON_CHARACTERS:,} characters", field="reason")
    return storable(reason.strip())


def add_waivers(content: bytes, added: Sequence[Waiver]) -> bytes:
    """The file with `added` in place of those scenarios' earlier waivers. Comments and other waivers stay."""
    import tomlkit

    earlier = read_waivers(WAIVERS, content)
    text = decode(WAIVERS, content)
    source = text.replace("\r\n", "\n").rstrip() + "\n" if text.strip() else f"{_EMPTY}version = 1\n"
    document = tomlkit.parse(source)
    tables = document.setdefault("waivers", tomlkit.aot())
    replaced = {(waiver.feature, waiver.scenario) for waiver in added}
    for index, waiver in reversed(list(enumerate(earlier))):
        if (waiver.feature, waiver.scenario) in replaced:
            del tables[index]
    for waiver in added:
        # tomlkit would write ESC as \e, which TOML 1.0 does not have.
        tables.append({key: value.replace("\x1b", "\ufffd") for key, value in waiver.model_dump().items()})
    return tomlkit.dumps(document).replace("\n", "\r\n" if "\r\n" in text else "\n").encode()


def with_waivers(proof: Proof, waivers: Sequence[Waiver]) -> Proof:
    return proof.model_copy(update={"scenarios": [_waived(scenario, waivers) for scenario in proof.scenarios]})


def waiver_for(waivers: Sequence[Waiver], feature: str, name: str, fingerprint: str) -> tuple[str | None, bool]:
    """The reason of the waiver that holds for a scenario; and where none does, whether one has lapsed."""
    here = [waiver for waiver in waivers if waiver.feature == feature]
    reason = next((waiver.reason for waiver in here if waiver.fingerprint == fingerprint), None)
    return reason, reason is None and any(waiver.scenario == name for waiver in here)


def _waived(scenario: ScenarioProof, waivers: Sequence[Waiver]) -> ScenarioProof:
    needed = waivers if scenario.needs_waiver else ()
    reason, lapsed = waiver_for(needed, scenario.path, scenario.name, scenario.fingerprint)
    return scenario.model_copy(update={"waiver": reason, "waiver_lapsed": lapsed})
