"""A journey's test: whether it can have one, its gates and proof, its replay and bugs, and its alignment."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from wayline.service.client.operations.replays import BugDetail, ReplayDetail
from wayline.service.client.operations.tests import GeneratedTestDetail, ProofDetail
from wayline.service.client.operations.tui.journeys import JourneyPreviewReply
from wayline.service.client.operations.tui.replays import TESTS, AlignmentDiff, JobState
from wayline.service.core.kinds.events import events_about
from wayline.tui.diff import unified
from wayline.tui.replies import Identified
from wayline.tui.screens.journeys.view import JOURNEY_TABS
from wayline.tui.text import BAD, GOOD, MUTED, WARN, dotted, heading, line, lines, plain, status, when, words
from wayline.tui.widgets.working import WorkingDocument

_GATES = {"RUN": "It passes from a reset", "PROOF": "The proof holds", "REVIEW": "The review agent accepts it"}
_IN_FLIGHT = {"PENDING", "RUNNING"}


class TestsTab(WorkingDocument[JourneyPreviewReply]):
    scope = "journeys.tests"
    watches = events_about("test", "replay", "bug")

    def __init__(self) -> None:
        super().__init__()
        self.test: GeneratedTestDetail | None = None
        self.bugs: Sequence[BugDetail] = []

    async def page(self, journey: JourneyPreviewReply) -> Content:
        found = await self.client.get(TESTS(id=journey["id"]))
        test, bugs = found["journey"]["test"], found["bugs"]["nodes"]
        if journey is self.current:
            self.test, self.bugs = test, bugs
            self.job = _job_at_work(test, bugs)
            self.shell.show_keys()
        aligning = next((job for job in found["jobs"]["nodes"] if job["kind"] == "align_journey"), None)
        parts = [*_readiness(journey, test), *_replay(found["journeyReplay"]), *_bugs(bugs)]
        if test:
            parts += _test(test)
        return lines([*parts, *_alignment(found["alignment"], aligning, self.text_width)])


JOURNEY_TABS.add("Tests", TestsTab, order=20)


def _job_at_work(test: GeneratedTestDetail | None, bugs: Sequence[BugDetail]) -> Identified | None:
    """The job that is generating the test, or else one that is fixing a bug."""
    if test and test["status"] == "GENERATING":
        return test["job"]
    return next((bug["job"] for bug in bugs if bug["status"] == "FIXING"), None)


def _readiness(journey: JourneyPreviewReply, test: GeneratedTestDetail | None) -> Iterator[Content]:
    if missing := [(at, step) for at, step in enumerate(journey["steps"], 1) if not step["implemented"]]:
        yield heading("Not implemented yet")
        yield from (plain(f"  ○ {position}. {step['name']}", WARN) for position, step in missing)
        yield plain("  In Scenarios (3), m marks one as implemented.", MUTED)
    if journey["status"] != "APPROVED":
        yield plain(f"\nThe journey is {words(journey['status'])}. A test needs it approved: press A.", WARN)
    elif not missing and (not test or test["outdated"]):
        yield plain(f"\nVersion {journey['version']} has no test yet. Press t to generate one.")


def _replay(replay: ReplayDetail | None) -> Iterator[Content]:
    if not replay:
        return
    reviewer = replay["reviewedBy"]
    state = line(f"✓ reviewed by {reviewer}", GOOD) if reviewer else line("◆ not reviewed", WARN)
    yield heading("Replay")
    yield Content("  ") + dotted(state, f"passed {when(replay['execution']['createdAt'])}", line("v opens it", MUTED))


def _bugs(bugs: Sequence[BugDetail]) -> Iterator[Content]:
    if bugs:
        yield heading("Bugs") + " " + line("b fixes or dismisses one" * any(not bug["closedAt"] for bug in bugs), MUTED)
    for bug in sorted(bugs, key=lambda bug: bool(bug["closedAt"])):
        yield Content("  ") + status(bug["status"]) + " " + plain(bug["description"])
        if bug["closedAt"]:
            yield Content("    ") + dotted(line(f"by {bug['closedBy']}", MUTED), line(bug["note"], MUTED))
            continue
        facts = (bug["step"], bug["action"], bug["locator"], bug["reportedBy"])
        place = (line(fact, MUTED) for fact in facts if fact)
        yield Content("    ") + dotted(*place)
        if bug["fixFailure"]:
            yield plain(f"    {bug['fixFailure']}", BAD)


def _test(test: GeneratedTestDetail) -> Iterator[Content]:
    outdated = line("! outdated", WARN) if test["outdated"] else None
    maker = line(test["model"] or "no model", MUTED) if test["status"] != "GENERATING" else None
    yield heading(f"Test of v{test['journeyVersion']}") + " " + dotted(status(test["status"]), outdated, maker)
    if test["blockedBy"]:
        yield plain(f"  {test['blockedBy']}", BAD)
    gates = {"RUN": f"It passes under {test['suite']}", "PROOF": _GATES["PROOF"]} if test["suite"] else _GATES
    for gate, title in gates.items():
        passed = gate in test["gatesPassed"]
        skipped = gate == "REVIEW" and test["status"] == "ACCEPTED" and not passed
        if skipped:
            title = "No model reviewed it" + ("" if test["rehearsal"] else ": it has passed the first two gates only")
        yield plain(f"  ✓ {title}", GOOD) if passed else plain(f"  ○ {title}", MUTED)
        if gate == "PROOF" and test["proof"]:
            yield from _proof(test["proof"])
        if gate == "PROOF" and test["rehearsal"]:
            twice = "It runs twice with no reset"
            yield plain(f"  ○ {twice}", MUTED) if test["rehearsal"]["refusal"] else plain(f"  ✓ {twice}", GOOD)
    for verdict in test["review"] or ():
        yield plain(
            f"    {'✓' if verdict['met'] else '✗'} {words(verdict['criterion'])}: {verdict['comment']}",
            BAD * (not verdict["met"]),
        )
    yield from (plain(f"  ! For a person: {left['step']} ({left['reason']})", WARN) for left in test["stepsLeft"])
    yield from (plain(f"  Changed since it was accepted: {path}", MUTED) for path in test["changedFiles"])


def _proof(proof: ProofDetail) -> Iterator[Content]:
    for scenario in proof["scenarios"]:
        has_gap = bool(scenario["gaps"]) and scenario["verdict"] == "PROVEN"
        verdict = line("! has a gap", WARN) if has_gap else status(scenario["verdict"])
        yield Content("    ") + verdict + " " + line(scenario["name"])
        for gap in scenario["gaps"]:
            yield plain(f"      ✗ {gap['missed']}. {gap['advice']}", WARN if scenario["waiver"] else BAD)
        if scenario["waiver"]:
            yield plain(f"      waived: {scenario['waiver']}", WARN)
        elif scenario["blocks"]:
            lapsed = " Its waiver has lapsed." * scenario["waiverLapsed"]
            reason = "The gap blocks the test" if has_gap else scenario["reason"]
            yield plain(f"      {reason}.{lapsed} Fix it, or waive it from the palette.", BAD)
        for then in scenario["thens"]:
            notes = list(then["warnings"])
            if then["detail"] and then["verdict"] != "NOTICED":
                notes.insert(0, then["detail"])
            yield from (plain(f"      {then['keyword']}{then['text']}: {note}", MUTED) for note in notes)
        for probe in scenario["probes"]:
            if probe["verdict"] == "NOT_APPLICABLE":
                yield plain(f"      not tried {probe['probe']}: {probe['detail']}", MUTED)
    yield from (plain(f"    ! {warning}", WARN) for warning in proof["warnings"])


def _alignment(alignment: AlignmentDiff | None, job: JobState | None, width: int) -> Iterator[Content]:
    if alignment or job:
        of = alignment and dotted(f"of v{alignment['journeyVersion']}", alignment["model"] or "by rules")
        yield heading("Alignment") + " " + (of.stylize(MUTED) if of else "")
    if job and job["status"] in _IN_FLIGHT:
        yield Content("  ") + status(job["status"])
    elif job and job["error"]:
        yield plain(f"  ✗ {job['error']}\n  The palette restarts it.", BAD)
    if not alignment:
        return
    yield from (plain(f"  · {note}") for note in alignment["notes"])
    if alignment["sourceText"] == alignment["text"]:
        yield plain("  The scenarios run as they are written.", MUTED)
    else:
        yield from (Content(), *unified(alignment["sourceText"], alignment["text"], width))
