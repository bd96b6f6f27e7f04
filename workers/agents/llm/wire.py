"""What the worker and its model process say to each other, as lines of JSON."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

LONGEST_LINE = 64 * 2**20


class Image(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    content: bytes
    media_type: str = "image/png"


class Turn(BaseModel):
    role: Literal["user", "model"]
    text: str
    images: list[Image] = []


class Question(BaseModel):
    instructions: str
    turns: list[Turn]
    answer_name: str
    answer_schema: dict[str, Any]


class Request(BaseModel):
    model: str
    question: Question
    timeout: int
    max_tokens: int


class Reply(BaseModel):
    text: str = ""
    cut_short: bool = False
    input_tokens: int = 0
    output_tokens: int = 0
    failure: str | None = None
    retry_after: float | None = None
    """Seconds to wait before another try. It is set, if only to 0, when the failure may pass."""


class Envelope(BaseModel):
    """A numbered request or reply. An envelope with neither withdraws the request of that number."""

    number: int
    request: Request | None = None
    reply: Reply | None = None

    def line(self) -> bytes:
        return self.model_dump_json().encode() + b"\n"
