"""A module for each kind of request, with `async def answer(request, runner)`, which may return a JSON object."""
