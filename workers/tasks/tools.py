"""What a worker lends to its jobs."""

from dataclasses import dataclass

from wayline.service.storage.store import EvidenceStore
from wayline.workers.engines.choice import Engines


@dataclass(frozen=True)
class Tools:
    evidence: EvidenceStore
    engines: Engines
