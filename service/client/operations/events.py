PING = "query { __typename }"

EVENTS = """
subscription ($after: String) {
  events(after: $after) { cursor events { cursor kind subjectId summary actor at } }
}
"""
