import strawberry

from wayline.service.api.fields import Backed, column, field, object_type
from wayline.service.db.tables import evidence as tables
from wayline.service.db.tables.evidence import EvidenceKind


@object_type
class Evidence(Backed):
    """A screenshot, snapshot, trace or report. It is stored encrypted."""

    row: strawberry.Private[tables.Evidence]
    id: strawberry.ID = column("The evidence file's id.")
    kind: EvidenceKind = column("What the file holds, such as a screenshot or a trace.")
    name: str = column("A name to save the file under.")
    media_type: str = column("The file's media type, such as `image/png`.")
    size: int = column("The file's size in bytes.")

    @field
    def url(self) -> str:
        """The path on this service from which the same token can download the file."""
        return f"/evidence/{self.row.id}"
