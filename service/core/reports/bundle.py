"""The format of a bundle: a folder of reports for each pass, and an index that says where they came from."""

import json
from collections.abc import Mapping
from typing import Any

from wayline.service.core.errors import BadFiles, Problem
from wayline.service.core.reports.provenance import Provenance
from wayline.service.core.reports.read import refusing
from wayline.service.core.results.model import Text
from wayline.service.core.shape import Shape
from wayline.service.core.text import decode

INDEX_FILE = "evidence.json"
ENVIRONMENT_FILE = "environment.properties"
SCHEMA_VERSION = 1
REPORT_PATHS = {
    "cucumber_messages": "cucumber.ndjson",
    "cucumber_json": "cucumber.json",
    "junit": "junit",
    "allure_results": "allure-results",
}


class IndexedPass(Shape):
    outcome: Text = "unknown"
    scenarios: dict[Text, Any] = {}
    """How many scenarios there are in `total`, and how many have each status."""
    paths: dict[Text, Any] = {}
    """The pass's reports, relative to the bundle, by the keys of `REPORT_PATHS`."""


class BundleIndex(Provenance):
    """The content of `evidence.json`, where its keys are snake_case."""

    schema_version: int = SCHEMA_VERSION
    passes: dict[Text, IndexedPass] = {}


def read_index(path: str, content: bytes) -> BundleIndex:
    """Fields that this version does not know are ignored; a `schema_version` that it does not know is refused."""
    with refusing(path, f"a bundle's {INDEX_FILE}"):
        fields = json.loads(decode(path, content))
        version = fields["schema_version"]
        if version != SCHEMA_VERSION or isinstance(version, bool):
            cause = f"schema_version is {json.dumps(version)}, but this Wayline reads only {SCHEMA_VERSION}"
            raise BadFiles([Problem(path, f"{cause}; upgrade Wayline")])
        return BundleIndex.model_validate(fields)


def index_text(index: BundleIndex) -> str:
    fields = {"schema_version": SCHEMA_VERSION} | index.model_dump(by_alias=False)
    return json.dumps(fields, indent=2) + "\n"


def properties_text(facts: Mapping[str, str | None]) -> str:
    """The lines of Allure's `environment.properties`. JSON's escapes are also those of a properties file."""
    return "".join(f"{name}={json.dumps(value)[1:-1]}\n" for name, value in facts.items() if value)
