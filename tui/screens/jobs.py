"""Agent and browser jobs, with their live log."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static
from typing_extensions import TypedDict

from wayline.service.client.operation import present
from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.jobs import JOB_CANCEL, JOB_RETRY
from wayline.service.client.operations.schema_types import JobStatus
from wayline.service.client.operations.tui.activity import (
    JOB_LIST,
    JOB_PREVIEW,
    JobLine,
    JobPreviewReply,
    JobPreviewReplyPage,
)
from wayline.service.core.kinds.events import events_about
from wayline.service.core.shape import Shape
from wayline.tui.actions import action
from wayline.tui.text import BAD, MUTED, dotted, line, lines, plain, status, when, words
from wayline.tui.widgets.document import Document
from wayline.tui.widgets.pages import Page, read_page
from wayline.tui.widgets.rows import Column, Entry
from wayline.tui.widgets.split_view import SplitView
from wayline.tui.widgets.tail import Tail
from wayline.tui.widgets.view import Link, Preview, view


class JobFilter(TypedDict, total=False):
    status: JobStatus


class _Outcome(Shape):
    """What the view reads of a job's outcome."""

    proposal_id: str | None = None


class JobPage(Document[Entry[JobPreviewReplyPage]]):
    """The page that an assistant is looking at."""

    async def describe(self, entry: Entry[JobPreviewReplyPage]) -> Content:
        page = entry["value"]
        return lines([dotted(line(page["title"], "bold"), line(page["url"], MUTED)), plain(page["snapshot"])])


class JobPreview(Preview[JobPreviewReply]):
    DEFAULT_CSS = """
    JobPreview > Static { max-height: 8; margin-bottom: 1; }
    JobPreview > JobPage { border-top: solid $foreground 25%; display: none; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._tail: Tail[JobPreviewReply] = Tail(lambda job: job)

    def compose(self) -> ComposeResult:
        yield from (Static(), self._tail, JobPage())

    async def show(self, job: JobPreviewReply) -> None:
        attempt = f"attempt {job['attempt']}" if job["attempt"] > 1 else None
        facts = dotted(status(job["status"]), attempt, f"by {job['requestedBy']}", when(job["createdAt"]))
        error = plain(job["error"], BAD) if job["error"] else None
        self.query_one(Static).update(lines([line(job["title"], "bold"), facts, error]))
        await self._tail.present(job)
        page = self.query_one(JobPage)
        page.display = bool(job["page"])
        if job["page"]:
            await page.present({"id": f"{job['id']} {job['page']['title']}", "value": job["page"]})


@view
class JobsView(SplitView[JobLine, JobPreviewReply, JobFilter]):
    scope, title, key = "jobs", "Jobs", "8"
    kinds = ("job",)
    watches = events_about("job")
    columns = (Column("Job"), Column("Status", 11), Column("Queued", 12, needs=60))
    empty = "No job has run yet. Press 2, then r on an approved journey."

    def cells(self, row: JobLine) -> Sequence[Content | str]:
        return row["title"], status(row["status"]), when(row["createdAt"])

    def make_preview(self) -> JobPreview:
        return JobPreview()

    async def facets(self) -> Mapping[str, JobFilter]:
        states: list[JobStatus] = ["PENDING", "RUNNING", "SUCCEEDED", "FAILED", "CANCELLED"]
        return {words(state): {"status": state} for state in states}

    async def first_page(self) -> Page[JobLine]:
        return await read_page(self.client, lambda: JOB_LIST(search=self.search, first=self.page_size, **self.filter))

    async def fetch(self, kind: str, id: str) -> JobPreviewReply:
        return await self.client.get(JOB_PREVIEW(id=id))

    def permissions(self) -> Sequence[ActionState]:
        return self.subject["actions"]

    def links(self) -> Mapping[str, Link]:
        job = self.subject
        if proposal_id := _Outcome.model_validate(job["outcome"] or {}).proposal_id:
            return {"Its proposal": ("proposal", proposal_id)}
        if job["kind"] in {"run_journey", "refine_journey", "align_journey", "generate_test"}:
            return {"Its journey": ("journey", present(job["subjectId"]))}
        return {}


@action(JobsView, "r", "Retry the job", writes=True, needs="retry")
async def retry(jobs: JobsView) -> None:
    await jobs.client.mutate(JOB_RETRY(id=jobs.subject["id"]))
    jobs.shell.say("Queued again.")


@action(
    JobsView,
    "x",
    "Cancel the job",
    writes=True,
    needs="cancel",
    confirm=lambda jobs: f"Cancel {jobs.subject['title']}?",
)
async def cancel(jobs: JobsView) -> None:
    await jobs.client.mutate(JOB_CANCEL(id=jobs.subject["id"]))
    jobs.shell.say("Cancelled.")
