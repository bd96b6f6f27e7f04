"""What a script does to its target each time it runs."""

import json

from wayline.service.core.shape import Shape


class TypedValue(Shape):
    step: str
    field: str
    value: str


class Write(Shape):
    step: str
    requests: list[str]
    """The method and path of each request."""


class Effects(Shape):
    typed_values: list[TypedValue] = []
    writes: list[Write] = []
    secrets: list[str] = []
    """The names that the script gives to `app.secret`."""

    def lines(self) -> list[str]:
        sections = {
            "Every run types:": [
                f"{typed.step}: {_quoted(typed.value)} into {typed.field}" for typed in self.typed_values
            ],
            "Every run writes to its target:": [f"{write.step}: {', '.join(write.requests)}" for write in self.writes],
            "Its runners need these secrets:": self.secrets,
        }
        listed = [[title, *(f"  {item}" for item in items)] for title, items in sections.items() if items]
        return [line for section in listed for line in section] or ["It types nothing, and sends no write."]


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
