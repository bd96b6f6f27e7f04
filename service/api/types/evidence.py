import strawberry

from wayline.service.api.fields import Backed, column, field, object_type
from wayline.service.db.tables import evidence as tables
from wayline.service.db.tables.evidence import EvidenceKind


@object_type
class Evidence(Backed):
    """A screenshot, snapshot, trace or report. It is stored encrypted."""

    row: strawberry.Private[tables.Evidence]
    id: strawberry.ID = column("Its id.")
    kind: EvidenceKind = column("What it is.")
    name: str = column("A file name to save it under.")
    media_type: str = column("Such as `image/png`.")
    size: int = column("In bytes.")

    @field
    def url(self) -> str:
        """The path on this service that gives it, to the same token."""
        return f"/evidence/{self.row.id}"
