"""Brings the fields that report formats spell differently into the result model's form."""

from urllib.parse import unquote, urlsplit


def feature_path(uri: str) -> str:
    """A feature's path with forward slashes and no URI scheme."""
    path = unquote(urlsplit(uri).path) if uri.startswith(("file:", "classpath:")) else uri
    return path.replace("\\", "/").removeprefix("./")


def spaced_keyword(keyword: str) -> str:
    """A keyword followed by one space, which some runners write and others leave out."""
    bare = keyword.strip()
    return f"{bare} " if bare else ""
