"""What the worker and its model process say to each other, as lines of JSON."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

LONGEST_LINE = 64 * 2**20
_CHARACTERS_PER_TOKEN = 4


def tokens_in(*texts: str) -> int:
    return sum(map(len, texts)) // _CHARACTERS_PER_TOKEN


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

    @property
    def tokens(self) -> int:
        """An estimate of the question's size."""
        return tokens_in(self.instructions, str(self.answer_schema), *(turn.text for turn in self.turns))


class Request(BaseModel):
    model: str
    question: Question
    timeout: int
    max_tokens: int | None = None
    """The longest answer, thinking included. None leaves that to the model."""


class Reply(BaseModel):
    text: str = ""
    cut_short: bool = False
    input_tokens: int = 0
    output_tokens: int = 0
    failure: str | None = None
    retry_after: float | None = None
    """Seconds to wait before another try. It is set, if only to 0, when the failure may pass."""
    is_busy: bool = False
    """Whether the provider is overloaded or limits the rate, which can last minutes."""
    timed_out: bool = False
    too_long: bool = False
    """Whether the question does not fit the model's context."""


class Envelope(BaseModel):
    """A numbered request or reply. An envelope with neither withdraws the request of that number."""

    number: int
    request: Request | None = None
    reply: Reply | None = None

    def line(self) -> bytes:
        return self.model_dump_json().encode() + b"\n"
