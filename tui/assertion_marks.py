"""The words for what a monitor proposal does to assertions, shared by the commands and the screens."""

from collections.abc import Iterator

from wayline.service.client.operations.proposals import ProposalDetail
from wayline.service.core.text import counted

_HAPPENED = {
    "REMOVED": "removed",
    "CHANGED": "changed",
    "AFFECTED": "its Then, a condition around it, or a value that it reads changed",
    "MOVED": "moved ahead of an action that it followed",
}


def assertion_marks(proposal: ProposalDetail) -> Iterator[tuple[str, bool]]:
    """Lines of text, each with whether it is a warning."""
    if changes := proposal["assertionChanges"]:
        yield f"! It changes or removes {counted(len(changes), 'assertion')}:", True
    for change in changes:
        yield f"  line {change['line']}, {_HAPPENED[change['kind']]}: {change['text']}", True
        if change["kind"] == "CHANGED":
            yield f"    now: {change['newText']}", True
    if proposal["proven"]:
        yield "✓ The proof holds for it, also on a second pass with no reset.", False
    elif (proposal["subject"], proposal["action"]) == ("MONITOR", "UPDATE"):
        unmarked = "" if changes else "No assertion is changed or removed. "
        yield f"! {unmarked}It is not proven that it can still fail: read the diff.", True
    for path in proposal["definitionPaths"]:
        yield f"! Accepting makes the same change in {path}, which other tests may use.", True
    for warning in proposal["warnings"]:
        yield f"! {warning}", True
