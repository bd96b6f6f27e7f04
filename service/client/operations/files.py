from wayline.service.client.operations.common import ERRORS

REPORT = """
report {
  filesWritten filesRemoved scenariosAdded scenariosChanged scenariosRemoved
  staleJourneys { id name }
  monitors { name path kind version selector runners runnersLeft warnings diff }
  overloadedRunners { name load concurrency }
}
"""

FILE_HASHES = "query { viewer { project { id name } } fileHashes }"

FILES = "query ($paths: [String!]) { files(paths: $paths, first: 200) { nodes { path hash content } } }"

PUSH = f"""
mutation ($changes: [FileChangeInput!]!, $dryRun: Boolean! = false) {{
  filesPush(changes: $changes, dryRun: $dryRun) {{ {REPORT} {ERRORS} }}
}}
"""

TOTALS = "query { features(first: 0) { totalCount } scenarios(first: 0) { totalCount } }"
