"""Hands each source file to its language's reader."""

from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import PurePosixPath

from wayline.service.core.contract.definitions.model import Declaration, File

JAVASCRIPT = (".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx")
_READERS = {
    ".java": "java",
    ".kt": "kotlin",
    ".rb": "ruby",
    ".py": "python",
    ".go": "go",
    ".php": "php",
    ".cs": "csharp",
    ".csproj": "csharp",
    **dict.fromkeys(JAVASCRIPT, "javascript"),
}
SUFFIXES = tuple(_READERS)


def read_declarations(files: Iterable[File]) -> Iterator[Declaration]:
    """What the files declare. Those of one language are read together, since a pattern may name another's constant."""
    by_reader = defaultdict(list)
    for path, content in sorted(dict(files).items()):
        if reader := _READERS.get(PurePosixPath(path).suffix):
            by_reader[reader].append(
                (path, content.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n"))
            )
    for reader, sources in by_reader.items():
        yield from import_module(f"{__package__}.{reader}").read(sources)
