"""A journey's test: whether it can have one, its gates and proof, its replay and bugs, and its alignment."""

from collections.abc import Iterator

from textual.content import Content

from wayline.service.client.operations.tui.replays import TESTS
from wayline.service.client.service import Data
from wayline.tui.diff import unified
from wayline.tui.text import BAD, GOOD, MUTED, WARN, dotted, heading, line, lines, plain, status, when, words
from wayline.tui.widgets.tabs import tab
from wayline.tui.widgets.working import WorkingDocument

_GATES = {"RUN": "It passes from a reset", "PROOF": "The proof holds", "REVIEW": "The review agent accepts it"}
_IN_FLIGHT = {"PENDING", "RUNNING"}


@tab("journeys", "Tests", order=20)
class TestsTab(WorkingDocument):
    scope, watches = "journeys.tests", ("test.", "replay.", "bug.", "alignment.")

    def __init__(self) -> None:
        super().__init__()
        self.test: Data = {}
        self.replay: Data = {}
        self.bugs: list[Data] = []

    async def page(self, journey: Data) -> Content:
        found = await self.client.query(TESTS, id=journey["id"])
        test, replay, bugs = found["journey"]["test"] or {}, found["journeyReplay"] or {}, found["bugs"]["nodes"]
        if journey is self.current:
            self.test, self.replay, self.bugs = test, replay, bugs
            working = [test] * (test.get("status") == "GENERATING") + [it for it in bugs if it["status"] == "FIXING"]
            self.job = working[0]["job"] if working else None
            self.shell.show_keys()
        aligning: Data = next((job for job in found["jobs"]["nodes"] if job["kind"] == "align_journey"), {})
        parts = [*_readiness(journey, test), *_replay(replay), *_bugs(bugs), *(_test(test) if test else ())]
        return lines([*parts, *_alignment(found["alignment"], aligning, self.text_width)])


def _readiness(journey: Data, test: Data) -> Iterator[Content]:
    if missing := [(at, step) for at, step in enumerate(journey["steps"], 1) if not step["implemented"]]:
        yield heading("Not implemented yet")
        yield from (plain(f"  ○ {position}. {step['name']}", WARN) for position, step in missing)
        yield plain("  In Scenarios (3), m marks one as implemented.", MUTED)
    if journey["status"] != "APPROVED":
        yield plain(f"\nThe journey is {words(journey['status'])}. A test needs it approved: press A.", WARN)
    elif not missing and (not test or test["outdated"]):
        yield plain(f"\nVersion {journey['version']} has no test yet. Press t to generate one.")


def _replay(replay: Data) -> Iterator[Content]:
    if not replay:
        return
    reviewer = replay["reviewedBy"]
    state = line(f"✓ reviewed by {reviewer}", GOOD) if reviewer else line("◆ not reviewed", WARN)
    yield heading("Replay")
    yield Content("  ") + dotted(state, f"passed {when(replay['execution']['createdAt'])}", line("v opens it", MUTED))


def _bugs(bugs: list[Data]) -> Iterator[Content]:
    if bugs:
        yield heading("Bugs") + " " + line("b fixes or dismisses one" * any(not it["closedAt"] for it in bugs), MUTED)
    for bug in sorted(bugs, key=lambda it: bool(it["closedAt"])):
        yield Content("  ") + status(bug["status"]) + " " + plain(bug["description"])
        if bug["closedAt"]:
            yield Content("    ") + dotted(line(f"by {bug['closedBy']}", MUTED), line(bug["note"], MUTED))
            continue
        place = (line(bug[it], MUTED) for it in ("step", "action", "locator", "reportedBy") if bug[it])
        yield Content("    ") + dotted(*place)
        if bug["fixFailure"]:
            yield plain(f"    {bug['fixFailure']}", BAD)


def _test(test: Data) -> Iterator[Content]:
    outdated = line("! outdated", WARN) if test["outdated"] else None
    maker = line(test["model"] or "no model", MUTED) if test["status"] != "GENERATING" else None
    yield heading(f"Test of v{test['journeyVersion']}") + " " + dotted(status(test["status"]), outdated, maker)
    if test["blockedBy"]:
        yield plain(f"  {test['blockedBy']}", BAD)
    for gate, title in _GATES.items():
        passed = gate in test["gatesPassed"]
        skipped = gate == "REVIEW" and test["status"] == "ACCEPTED" and not passed
        title = "No model reviewed it: it has passed the first two gates only" if skipped else title
        yield plain(f"  ✓ {title}", GOOD) if passed else plain(f"  ○ {title}", MUTED)
        if gate == "PROOF" and test["proof"]:
            yield from _proof(test["proof"])
    for it in test["review"] or ():
        yield plain(f"    {'✓' if it['met'] else '✗'} {words(it['criterion'])}: {it['comment']}", BAD * (not it["met"]))
    yield from (plain(f"  ! For a person: {it['step']} ({it['reason']})", WARN) for it in test["stepsLeft"])
    yield from (plain(f"  Changed since it was accepted: {path}", MUTED) for path in test["changedFiles"])


def _proof(proof: Data) -> Iterator[Content]:
    for scenario in proof["scenarios"]:
        yield Content("    ") + status(scenario["verdict"]) + " " + line(scenario["name"])
        if scenario["waiver"]:
            yield plain(f"      waived: {scenario['waiver']}", WARN)
        elif scenario["blocks"]:
            lapsed = " Its waiver has lapsed." * scenario["waiverLapsed"]
            yield plain(f"      {scenario['reason']}.{lapsed} Fix it, or waive it from the palette.", BAD)
        for then in scenario["thens"]:
            notes = [then["detail"]] * (then["verdict"] != "NOTICED" and bool(then["detail"])) + then["warnings"]
            yield from (plain(f"      {then['keyword']}{then['text']}: {note}", MUTED) for note in notes)
    yield from (plain(f"    ! {warning}", WARN) for warning in proof["warnings"])


def _alignment(alignment: Data | None, job: Data, width: int) -> Iterator[Content]:
    if alignment or job:
        of = alignment and dotted(f"of v{alignment['journeyVersion']}", alignment["model"] or "by rules")
        yield heading("Alignment") + " " + (of.stylize(MUTED) if of else "")
    if job.get("status") in _IN_FLIGHT:
        yield Content("  ") + status(job["status"])
    elif job.get("error"):
        yield plain(f"  ✗ {job['error']}\n  The palette restarts it.", BAD)
    if not alignment:
        return
    yield from (plain(f"  · {note}") for note in alignment["notes"])
    if alignment["sourceText"] == alignment["text"]:
        yield plain("  The scenarios run as they are written.", MUTED)
    else:
        yield from (Content(), *unified(alignment["sourceText"], alignment["text"], width))
