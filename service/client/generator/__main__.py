"""Writes the typed operations: `python -m wayline.service.client.generator schema.graphql`."""

import sys
from pathlib import Path

from graphql import build_schema

from wayline.service.client.generator.modules import generate
from wayline.service.client.generator.sources import FOLDER, InvalidOperations

try:
    modules = generate(build_schema(Path(sys.argv[1]).read_text("utf-8")), FOLDER)
except InvalidOperations as error:
    sys.exit(str(error))
for file, code in modules.items():
    if not file.exists() or file.read_text("utf-8") != code:
        file.write_text(code, "utf-8")
