from collections.abc import Sequence
from dataclasses import dataclass

from wayline.service.core.contract.definitions.model import File


@dataclass(frozen=True, slots=True)
class Suite:
    """Features that run together, as (path, bytes). Files among `definitions` that hold none do no harm."""

    features: Sequence[File]
    definitions: Sequence[File] = ()
    ready_made: Sequence[File] = ()
    """Definitions for the steps that none of the suite's own matches. They are never called unused."""
    modules: Sequence[str] = ()
    """Path prefixes of separately built parts. A definition in a feature's own module wins over those in others."""
    is_whole: bool = True
    """Whether these are all the features that use the definitions. If not, none can be called unused."""
