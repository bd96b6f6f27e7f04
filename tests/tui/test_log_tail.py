from uuid import UUID

from tests.fixtures.terminal import terminal
from wayline.service.db.base import now
from wayline.service.db.queue import Queue
from wayline.service.db.tables.jobs import Job, JobStatus
from wayline.service.domains.jobs.attempt import LEASE, Attempt


async def test_scrolling_up_pauses_a_tail_and_counts_new_lines_until_it_is_resumed(project, database):
    project_id = UUID(project.get("{ viewer { project { id } } }")["project"]["id"])
    job = Job(project_id=project_id, kind="test", queue=Queue.AGENT, title="Talk", sole=False, arguments={})
    job.status, job.due_at, job.requested_by = JobStatus.RUNNING, now() + 100 * LEASE, "admin"
    async with database.transaction() as db:
        db.add(job)
    attempt = Attempt(database, job)
    async with terminal(project, "jobs") as tui:
        await tui.sees("Talk", "following")
        await attempt.log("\n".join(f"line {number}" for number in range(1, 3001)))
        await tui.sees("line 3000")
        await tui.press("enter", "g")
        await tui.sees("paused, 0 new")
        await attempt.log("late [/one]\nlater")
        await tui.sees("paused, 2 new", "line 1 ")
        await tui.press("G")
        await tui.sees("late [/one]", "following")
    await attempt.fail("the test is over")
