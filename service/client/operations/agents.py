"""Generated from agents.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.jobs import QueuedJob


class JourneyDiscoverVariables(TypedDict):
    intent: NotRequired[str | None]
    persona: NotRequired[str | None]
    limit: NotRequired[int]
    model: NotRequired[str | None]


class _JourneyDiscover(str):
    def __call__(self, **variables: Unpack[JourneyDiscoverVariables]) -> Call[QueuedJob]:
        return Call(self, variables)


JOURNEY_DISCOVER = _JourneyDiscover('mutation JourneyDiscover($intent:String$persona:String$limit:Int!=10$model:String){journeyDiscover(intent:$intent persona:$persona limit:$limit model:$model){...QueuedJob}} fragment JobRow on Job{id kind title subjectId status attempt outcome error requestedBy createdAt startedAt finishedAt} fragment PayloadError on UserError{code field message path line column} fragment QueuedJob on JobPayload{job{...JobRow}errors{...PayloadError}}')


class JourneyRefineVariables(TypedDict):
    id: str
    feedback: NotRequired[str | None]
    model: NotRequired[str | None]


class _JourneyRefine(str):
    def __call__(self, **variables: Unpack[JourneyRefineVariables]) -> Call[QueuedJob]:
        return Call(self, variables)


JOURNEY_REFINE = _JourneyRefine('mutation JourneyRefine($id:ID!$feedback:String$model:String){journeyRefine(id:$id feedback:$feedback model:$model){...QueuedJob}} fragment JobRow on Job{id kind title subjectId status attempt outcome error requestedBy createdAt startedAt finishedAt} fragment PayloadError on UserError{code field message path line column} fragment QueuedJob on JobPayload{job{...JobRow}errors{...PayloadError}}')


class JourneyAlignVariables(TypedDict):
    id: str
    model: NotRequired[str | None]
    reuse: NotRequired[bool]


class _JourneyAlign(str):
    def __call__(self, **variables: Unpack[JourneyAlignVariables]) -> Call[QueuedJob]:
        return Call(self, variables)


JOURNEY_ALIGN = _JourneyAlign('mutation JourneyAlign($id:ID!$model:String$reuse:Boolean!=false){journeyAlign(id:$id model:$model reuse:$reuse){...QueuedJob}} fragment JobRow on Job{id kind title subjectId status attempt outcome error requestedBy createdAt startedAt finishedAt} fragment PayloadError on UserError{code field message path line column} fragment QueuedJob on JobPayload{job{...JobRow}errors{...PayloadError}}')


class AlignmentReplyScenarios(TypedDict):
    position: ReadOnly[int]
    name: ReadOnly[str]
    line: ReadOnly[int]
    scenarioId: ReadOnly[str]
    sourcePath: ReadOnly[str]
    tags: ReadOnly[Sequence[str]]


class AlignmentReply(TypedDict):
    id: ReadOnly[str]
    journeyId: ReadOnly[str]
    journeyVersion: ReadOnly[int]
    model: ReadOnly[str | None]
    path: ReadOnly[str]
    text: ReadOnly[str]
    diff: ReadOnly[str]
    notes: ReadOnly[Sequence[str]]
    outdated: ReadOnly[bool]
    scenarios: ReadOnly[Sequence[AlignmentReplyScenarios]]


class AlignmentVariables(TypedDict):
    id: str
    version: NotRequired[int | None]


class _Alignment(str):
    def __call__(self, **variables: Unpack[AlignmentVariables]) -> Call[AlignmentReply | None]:
        return Call(self, variables)


ALIGNMENT = _Alignment('query Alignment($id:ID!$version:Int){alignment(journeyId:$id version:$version){id journeyId journeyVersion model path text diff notes outdated scenarios{position name line scenarioId sourcePath tags}}}')


class TokenUseReplyTokenUse(TypedDict):
    model: ReadOnly[str]
    requests: ReadOnly[int]
    inputTokens: ReadOnly[int]
    outputTokens: ReadOnly[int]
    budget: ReadOnly[int]


class TokenUseReply(TypedDict):
    tokenUse: ReadOnly[TokenUseReplyTokenUse | None]


class TokenUseVariables(TypedDict):
    id: str


class _TokenUse(str):
    def __call__(self, **variables: Unpack[TokenUseVariables]) -> Call[TokenUseReply]:
        return Call(self, variables)


TOKEN_USE = _TokenUse('query TokenUse($id:ID!){job(id:$id){tokenUse{model requests inputTokens outputTokens budget}}}')
