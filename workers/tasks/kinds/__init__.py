"""One module per kind of job, each with `async def run(attempt, tools)`. A module loads when its job comes."""
