"""Agent and browser jobs, with their live log."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from wayline.service.client.operations.jobs import JOB_CANCEL, JOB_RETRY
from wayline.service.client.operations.tui.activity import JOB_LIST, JOB_PREVIEW
from wayline.service.client.service import Data
from wayline.tui.actions import action
from wayline.tui.text import BAD, MUTED, dotted, line, lines, plain, status, when, words
from wayline.tui.widgets.document import Document
from wayline.tui.widgets.rows import Column
from wayline.tui.widgets.split_view import Facets, SplitView
from wayline.tui.widgets.tail import Tail
from wayline.tui.widgets.view import Part, view


class JobPage(Document):
    async def describe(self, page: Data) -> Content:
        return lines([dotted(line(page["title"], "bold"), line(page["url"], MUTED)), plain(page["snapshot"])])


class JobPreview(Part):
    DEFAULT_CSS = """
    JobPreview > Static { max-height: 8; margin-bottom: 1; }
    JobPreview > JobPage { border-top: solid $foreground 25%; display: none; }
    """

    def compose(self) -> ComposeResult:
        yield from (Static(), Tail(), JobPage())

    async def show(self, job: Data) -> None:
        attempt = f"attempt {job['attempt']}" if job["attempt"] > 1 else None
        facts = dotted(status(job["status"]), attempt, f"by {job['requestedBy']}", when(job["createdAt"]))
        error = plain(job["error"], BAD) if job["error"] else None
        self.query_one(Static).update(lines([line(job["title"], "bold"), facts, error]))
        await self.query_one(Tail).present(job)
        page = self.query_one(JobPage)
        page.display = bool(job["page"])
        if job["page"]:
            await page.present(job["page"] | {"id": (job["id"], job["page"]["title"])})


@view
class JobsView(SplitView):
    scope, title, key = "jobs", "Jobs", "8"
    kinds, watches = ("job",), ("job.",)
    listing, detail = JOB_LIST, JOB_PREVIEW
    columns = (Column("Job"), Column("Status", 11), Column("Queued", 12, needs=60))
    empty = "No job has run yet. Press 2, then r on an approved journey."

    def cells(self, row: Data) -> Sequence[Content | str]:
        return row["title"], status(row["status"]), when(row["createdAt"])

    def make_preview(self) -> Part:
        return JobPreview()

    async def facets(self) -> Facets:
        return {words(it): ("status", it) for it in ("PENDING", "RUNNING", "SUCCEEDED", "FAILED", "CANCELLED")}

    def links(self) -> Mapping[str, tuple[str, str]]:
        if proposal := (self.current["outcome"] or {}).get("proposalId"):
            return {"Its proposal": ("proposal", proposal)}
        about_a_journey = self.current["kind"] in {"run_journey", "refine_journey", "align_journey", "generate_test"}
        return {"Its journey": ("journey", self.current["subjectId"])} if about_a_journey else {}


@action("jobs", "r", "Retry the job", writes=True, needs="retry")
async def retry(jobs: JobsView) -> None:
    await jobs.client.mutate(JOB_RETRY, id=jobs.current["id"])
    jobs.shell.say("Queued again.")


@action("jobs", "x", "Cancel the job", writes=True, needs="cancel", confirm=lambda it: f"Cancel {it.current['title']}?")
async def cancel(jobs: JobsView) -> None:
    await jobs.client.mutate(JOB_CANCEL, id=jobs.current["id"])
    jobs.shell.say("Cancelled.")
