"""The console's keys, and the ways into it."""

import base64
import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from textual.containers import Container

from wayline.service.client.operation import present
from wayline.service.client.operations.explorations import MONITOR_TRY, PAIRING_CREATE
from wayline.service.core.errors import Refused
from wayline.service.core.results.runs import RunResult
from wayline.service.host.disk import monitor_path
from wayline.tui.actions import EVERYWHERE, Scope, action
from wayline.tui.notation import pairing_command
from wayline.tui.screens.exploration.console import Console
from wayline.tui.screens.exploration.draft import Draft, SessionSettings
from wayline.tui.screens.exploration.prompt import ELEMENT_CALLS, PAGE_CALLS, usual_call
from wayline.tui.screens.runs.evidence import picture_of
from wayline.tui.text import BAD, MUTED, dotted, duration, lines, plain, status
from wayline.tui.widgets.dialogs import Choice, Dialog, ask, choose, confirm, tell
from wayline.tui.widgets.picture import Picture
from wayline.tui.widgets.view import Part

if TYPE_CHECKING:
    from wayline.tui.app import Shell


class _Look(Dialog[None]):
    DEFAULT_CSS = "_Look Container { align: center middle; } _Look Container > * { width: auto; height: auto; }"


def _busy(console: Console) -> str | None:
    return "the runner is still at work" if console.busy else None


def _no_session(console: Console) -> str | None:
    return _busy(console) or (None if console.current else "no session is open")


def _no_page(console: Console) -> str | None:
    return _busy(console) or (None if console.page else "no page has been opened; press n")


def _no_script(console: Console) -> str | None:
    return _busy(console) or (None if console.draft.fragments else "no fragment has worked yet")


def _no_element(console: Console) -> str | None:
    return None if console.snapshot.element else "no element is selected"


async def explore(shell: "Shell", runner: str | None = None) -> None:
    """Returns to the open session if that is on this runner, and otherwise asks for a page."""
    if not isinstance(shell.view, Console):
        await shell.open(Console.scope, "")
    console = shell.view
    assert isinstance(console, Console)
    if not console.busy and not (console.current and runner in {None, console.runner}):
        await _ask_for_page(console, runner)


@action(EVERYWHERE, "", "Explore a page, to write a monitor", writes=True)
async def explore_anywhere(shell: "Shell") -> None:
    await explore(shell)


@action(EVERYWHERE, "", "Pair a computer as your own exploration runner", writes=True)
async def pair(shell: "Shell") -> None:
    pairing = await shell.client.mutate(PAIRING_CREATE())
    command = pairing_command(shell.client.address.url, present(pairing["code"]))
    shell.copy_to_clipboard(command)
    advice = "Run this within 10 minutes on the computer that can reach your pages. It works once, and is copied.\n"
    after = "\nOnly you can use that runner, and your new sessions go to it first. Stopping the command removes it."
    await tell(shell, "Pair a runner", lines([plain(advice), plain(command, "bold"), plain(after, MUTED)]))


@action(
    Console, "enter", "Write the element's selector", selection=False, writes=True, why_not=_no_element, label="choose"
)
def choose_element(console: Console) -> None:
    _write_call(console, None)


def _write_call(console: Console, call: str | None) -> None:
    element, selector = console.snapshot.element, console.snapshot.selector
    if not (element and selector):
        raise Refused("no selector finds that line")
    console.prompt.write(selector, call or usual_call(element.role))
    console.focus_prompt(from_page=True)


@action(Console, "w", "Wait for the element, as a check", selection=False, writes=True, why_not=_no_element)
def wait_for_element(console: Console) -> None:
    _write_call(console, "waitFor")


@action(Console, "c", "Write another call, such as type, scroll or dismiss", selection=False, writes=True, label="call")
async def choose_call(console: Console) -> None:
    calls = (ELEMENT_CALLS if console.snapshot.selector else {}) | PAGE_CALLS
    choices = [Choice(name, name, detail=plain(code.replace("|", ""))) for name, code in calls.items()]
    call = await choose(console.app, "Which call?", choices)
    if call in PAGE_CALLS:
        console.prompt.write("", call)
        console.focus_prompt(from_page=True)
    elif call:
        _write_call(console, call)


@action(Console, "i", "Type a fragment", selection=False, writes=True)
def type_fragment(console: Console) -> None:
    console.focus_prompt()


@action(Console, "/", "Find an element", selection=False, why_not=_no_element)
async def find_element(console: Console) -> None:
    elements = console.snapshot.snapshot.elements
    choices = [
        Choice(at, f"{element.role} {element.name or element.rest}", element.rest if element.name else "")
        for at, element in enumerate(elements)
    ]
    if (index := await choose(console.shell, "Find an element", choices)) is not None:
        console.snapshot.select(index)


@action(Console, "s", "Save the script as a monitor file", selection=False, writes=True, why_not=_no_script)
async def save(console: Console) -> None:
    draft = console.draft
    if not (name := await ask(console.shell, "The monitor's name", draft.name, "such as shop-checkout")):
        return
    text, file = draft.text(name), monitor_path(Path.cwd(), name)
    if file.exists() and not await confirm(console.shell, f"{file} exists. Replace it?"):
        return
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())
    except OSError as error:
        raise Refused(f"cannot write {file}: {error.strerror}") from None
    draft.name, draft.saved = name, draft.script
    console.draw()
    console.shell.say(f"Wrote {file}. Set its owner and interval; `wayline push` deploys it.")


@action(Console, "t", "Try the script in a fresh context", selection=False, writes=True, why_not=_no_script)
async def try_script(console: Console) -> None:
    text = console.draft.text(console.draft.name or "draft")
    async with console.working("trying the script in a fresh context"):
        tried = await console.client.mutate(MONITOR_TRY(text=text, runner=console.runner))
    result = RunResult.model_validate(present(tried["trial"])["result"])
    fault = None
    if error := result.error:
        fault = plain(f"line {error.line}: {error.message}" if error.line else error.message, BAD)
    console.tell(lines([dotted(status(result.result), "trial run", duration(result.duration_ms)), fault]))


@action(Console, "z", "Drop the script's last fragment", selection=False, writes=True, why_not=_no_script)
def drop_fragment(console: Console) -> None:
    console.draft.fragments.pop()
    console.tell(plain("Dropped. The page is as it was; R replays the script from the start.", MUTED))


@action(Console, "v", "Look at a screenshot", selection=False, writes=True, why_not=_no_session)
async def look(console: Console) -> None:
    await console.run("", look=True)
    page = present(console.page)
    if not (picture := picture_of(base64.b64decode(page["screenshot"] or ""))):
        raise Refused("the page gave no screenshot")
    await console.shell.push_screen_wait(_Look(page["url"], "esc close", Container(Picture(picture)), large=True))


@action(Console, "r", "Read the page again", selection=False, writes=True, why_not=_no_session, label="")
async def read_again(console: Console) -> None:
    await console.run("")


@action(Console, "n", "New session, on another page", selection=False, writes=True, why_not=_busy)
async def new_session(console: Console) -> None:
    await _ask_for_page(console, None)


async def _ask_for_page(console: Console, runner: str | None) -> None:
    if console.draft.unsaved and not await confirm(console.shell, "The script is not saved. Leave it?"):
        return
    last = console.draft.browser.start_url
    if url := await ask(console.shell, f"The page to open{f' on {runner}' if runner else ''}", last, "https://…"):
        await console.start(Draft(SessionSettings(start_url=url)), runner)


@action(Console, "R", "Replay the script in a new session", selection=False, writes=True, why_not=_no_page)
async def replay(console: Console) -> None:
    await _run_afresh(console, console.draft)


async def _run_afresh(console: Console, draft: Draft) -> None:
    if await console.start(draft, console.runner):
        for fragment in console.draft.fragments:
            if not await console.run(fragment):
                break


@action(Console, "a", "Allow other hosts, and replay", selection=False, writes=True, why_not=_no_page, label="")
async def allow_hosts(console: Console) -> None:
    draft = console.draft
    hosts = " ".join([*(draft.browser.allow_hosts or ()), *present(console.page)["blocked"]])
    if (typed := await ask(console.shell, "The hosts that the page may reach", hosts, "cdn.shop.test")) is not None:
        browser = draft.browser.model_copy(update={"allow_hosts": re.findall(r"[^\s,]+", typed)})
        await _run_afresh(console, replace(draft, browser=browser))


@action(Console, "x", "Stop the session", selection=False, writes=True, why_not=_no_session)
async def stop(console: Console) -> None:
    await console.stop()
    console.draw()


@action(Scope[Part]("runners"), "p", "Pair a runner of your own", selection=False, writes=True)
async def pair_from(part: Part) -> None:
    await pair(part.shell)


action(Console, "p", "Pair a runner of your own", selection=False, writes=True)(pair_from)
