"""What each release served and stored, which every later one must still answer and open.

A folder for each holds its `schema.graphql` and `stored.tar.xz`. `make release-data` adds one; none is ever changed.
"""

from pathlib import Path

FOLDER = Path(__file__).parent
RELEASES = sorted((it.parent for it in FOLDER.glob("*/schema.graphql")), key=lambda it: int(it.name))
