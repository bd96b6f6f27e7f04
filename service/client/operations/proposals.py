"""Generated from proposals.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.common import PayloadError
from wayline.service.client.operations.files import WriteSummary
from wayline.service.client.operations.schema_types import AssertionChangeKind
from wayline.service.client.operations.schema_types import ProposalAction
from wayline.service.client.operations.schema_types import ProposalStatus
from wayline.service.client.operations.schema_types import ProposalSubject


class ProposalRow(TypedDict):
    id: ReadOnly[str]
    subject: ReadOnly[ProposalSubject]
    action: ReadOnly[ProposalAction]
    status: ReadOnly[ProposalStatus]
    name: ReadOnly[str]
    path: ReadOnly[str]
    scenarioId: ReadOnly[str | None]
    author: ReadOnly[str]
    reason: ReadOnly[str]
    createdAt: ReadOnly[str]
    conflict: ReadOnly[bool]


class ProposalDetailWouldGoStale(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class ProposalDetailWaitingJourneys(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class ProposalDetailAssertionChanges(TypedDict):
    kind: ReadOnly[AssertionChangeKind]
    line: ReadOnly[int]
    text: ReadOnly[str]
    newLine: ReadOnly[int | None]
    newText: ReadOnly[str | None]


class ProposalDetail(TypedDict):
    id: ReadOnly[str]
    subject: ReadOnly[ProposalSubject]
    action: ReadOnly[ProposalAction]
    status: ReadOnly[ProposalStatus]
    name: ReadOnly[str]
    path: ReadOnly[str]
    scenarioId: ReadOnly[str | None]
    author: ReadOnly[str]
    reason: ReadOnly[str]
    createdAt: ReadOnly[str]
    conflict: ReadOnly[bool]
    baseText: ReadOnly[str]
    text: ReadOnly[str]
    currentText: ReadOnly[str]
    reviewedBy: ReadOnly[str | None]
    reviewedAt: ReadOnly[str | None]
    reviewNote: ReadOnly[str]
    supersededById: ReadOnly[str | None]
    revertsId: ReadOnly[str | None]
    wouldGoStale: ReadOnly[Sequence[ProposalDetailWouldGoStale]]
    waitingJourneys: ReadOnly[Sequence[ProposalDetailWaitingJourneys]]
    warnings: ReadOnly[Sequence[str]]
    proven: ReadOnly[bool]
    definitionPaths: ReadOnly[Sequence[str]]
    assertionChanges: ReadOnly[Sequence[ProposalDetailAssertionChanges]]


class ChangedProposal(TypedDict):
    proposal: ReadOnly[ProposalDetail | None]
    errors: ReadOnly[Sequence[PayloadError]]


class ProposalsReply(TypedDict):
    nodes: ReadOnly[Sequence[ProposalRow]]
    pageInfo: ReadOnly[PageCursor]


class ProposalsVariables(TypedDict):
    status: NotRequired[ProposalStatus | None]
    after: NotRequired[str | None]


class _Proposals(str):
    def __call__(self, **variables: Unpack[ProposalsVariables]) -> Call[ProposalsReply]:
        return Call(self, variables)


PROPOSALS = _Proposals('query Proposals($status:ProposalStatus$after:String){proposals(status:$status first:200 after:$after){nodes{...ProposalRow}pageInfo{...PageCursor}}} fragment PageCursor on PageInfo{hasNextPage endCursor} fragment ProposalRow on Proposal{id subject action status name path scenarioId author reason createdAt conflict}')


class ProposalVariables(TypedDict):
    id: str


class _Proposal(str):
    def __call__(self, **variables: Unpack[ProposalVariables]) -> Call[ProposalDetail]:
        return Call(self, variables)


PROPOSAL = _Proposal('query Proposal($id:ID!){proposal(id:$id){...ProposalDetail}} fragment ProposalDetail on Proposal{...ProposalRow baseText text currentText reviewedBy reviewedAt reviewNote supersededById revertsId wouldGoStale{id name}waitingJourneys{id name}warnings proven definitionPaths assertionChanges{kind line text newLine newText}} fragment ProposalRow on Proposal{id subject action status name path scenarioId author reason createdAt conflict}')


class ProposeCreateVariables(TypedDict):
    feature: str
    text: str
    reason: NotRequired[str]
    rule: NotRequired[str | None]


class _ProposeCreate(str):
    def __call__(self, **variables: Unpack[ProposeCreateVariables]) -> Call[ChangedProposal]:
        return Call(self, variables)


PROPOSE_CREATE = _ProposeCreate('mutation ProposeCreate($feature:ID!$text:String!$reason:String!=""$rule:String){proposalCreateScenario(featureId:$feature text:$text reason:$reason rule:$rule){...ChangedProposal}} fragment ChangedProposal on ProposalPayload{proposal{...ProposalDetail}errors{...PayloadError}} fragment PayloadError on UserError{code field message path line column} fragment ProposalDetail on Proposal{...ProposalRow baseText text currentText reviewedBy reviewedAt reviewNote supersededById revertsId wouldGoStale{id name}waitingJourneys{id name}warnings proven definitionPaths assertionChanges{kind line text newLine newText}} fragment ProposalRow on Proposal{id subject action status name path scenarioId author reason createdAt conflict}')


class ProposeUpdateVariables(TypedDict):
    scenario: str
    text: str
    reason: NotRequired[str]


class _ProposeUpdate(str):
    def __call__(self, **variables: Unpack[ProposeUpdateVariables]) -> Call[ChangedProposal]:
        return Call(self, variables)


PROPOSE_UPDATE = _ProposeUpdate('mutation ProposeUpdate($scenario:ID!$text:String!$reason:String!=""){proposalUpdateScenario(scenarioId:$scenario text:$text reason:$reason){...ChangedProposal}} fragment ChangedProposal on ProposalPayload{proposal{...ProposalDetail}errors{...PayloadError}} fragment PayloadError on UserError{code field message path line column} fragment ProposalDetail on Proposal{...ProposalRow baseText text currentText reviewedBy reviewedAt reviewNote supersededById revertsId wouldGoStale{id name}waitingJourneys{id name}warnings proven definitionPaths assertionChanges{kind line text newLine newText}} fragment ProposalRow on Proposal{id subject action status name path scenarioId author reason createdAt conflict}')


class ProposeDeleteVariables(TypedDict):
    scenario: str
    reason: NotRequired[str]


class _ProposeDelete(str):
    def __call__(self, **variables: Unpack[ProposeDeleteVariables]) -> Call[ChangedProposal]:
        return Call(self, variables)


PROPOSE_DELETE = _ProposeDelete('mutation ProposeDelete($scenario:ID!$reason:String!=""){proposalDeleteScenario(scenarioId:$scenario reason:$reason){...ChangedProposal}} fragment ChangedProposal on ProposalPayload{proposal{...ProposalDetail}errors{...PayloadError}} fragment PayloadError on UserError{code field message path line column} fragment ProposalDetail on Proposal{...ProposalRow baseText text currentText reviewedBy reviewedAt reviewNote supersededById revertsId wouldGoStale{id name}waitingJourneys{id name}warnings proven definitionPaths assertionChanges{kind line text newLine newText}} fragment ProposalRow on Proposal{id subject action status name path scenarioId author reason createdAt conflict}')


class ProposeMonitorVariables(TypedDict):
    text: str
    reason: NotRequired[str]
    version: NotRequired[int | None]


class _ProposeMonitor(str):
    def __call__(self, **variables: Unpack[ProposeMonitorVariables]) -> Call[ChangedProposal]:
        return Call(self, variables)


PROPOSE_MONITOR = _ProposeMonitor('mutation ProposeMonitor($text:String!$reason:String!=""$version:Int){proposalSaveMonitor(text:$text reason:$reason expectedVersion:$version){...ChangedProposal}} fragment ChangedProposal on ProposalPayload{proposal{...ProposalDetail}errors{...PayloadError}} fragment PayloadError on UserError{code field message path line column} fragment ProposalDetail on Proposal{...ProposalRow baseText text currentText reviewedBy reviewedAt reviewNote supersededById revertsId wouldGoStale{id name}waitingJourneys{id name}warnings proven definitionPaths assertionChanges{kind line text newLine newText}} fragment ProposalRow on Proposal{id subject action status name path scenarioId author reason createdAt conflict}')


class ProposalAcceptReply(TypedDict):
    proposal: ReadOnly[ProposalDetail | None]
    errors: ReadOnly[Sequence[PayloadError]]
    report: ReadOnly[WriteSummary | None]


class ProposalAcceptVariables(TypedDict):
    id: str


class _ProposalAccept(str):
    def __call__(self, **variables: Unpack[ProposalAcceptVariables]) -> Call[ProposalAcceptReply]:
        return Call(self, variables)


PROPOSAL_ACCEPT = _ProposalAccept('mutation ProposalAccept($id:ID!){proposalAccept(id:$id){proposal{...ProposalDetail}errors{...PayloadError}report{...WriteSummary}}} fragment PayloadError on UserError{code field message path line column} fragment ProposalDetail on Proposal{...ProposalRow baseText text currentText reviewedBy reviewedAt reviewNote supersededById revertsId wouldGoStale{id name}waitingJourneys{id name}warnings proven definitionPaths assertionChanges{kind line text newLine newText}} fragment ProposalRow on Proposal{id subject action status name path scenarioId author reason createdAt conflict} fragment RolloutRow on MonitorRollout{name path kind version selector runners runnersLeft warnings diff} fragment WriteSummary on WriteReport{filesWritten filesRemoved scenariosAdded scenariosChanged scenariosRemoved staleJourneys{id name}monitors{...RolloutRow}overloadedRunners{name load concurrency}}')


class ProposalRejectVariables(TypedDict):
    id: str
    note: NotRequired[str]


class _ProposalReject(str):
    def __call__(self, **variables: Unpack[ProposalRejectVariables]) -> Call[ChangedProposal]:
        return Call(self, variables)


PROPOSAL_REJECT = _ProposalReject('mutation ProposalReject($id:ID!$note:String!=""){proposalReject(id:$id note:$note){...ChangedProposal}} fragment ChangedProposal on ProposalPayload{proposal{...ProposalDetail}errors{...PayloadError}} fragment PayloadError on UserError{code field message path line column} fragment ProposalDetail on Proposal{...ProposalRow baseText text currentText reviewedBy reviewedAt reviewNote supersededById revertsId wouldGoStale{id name}waitingJourneys{id name}warnings proven definitionPaths assertionChanges{kind line text newLine newText}} fragment ProposalRow on Proposal{id subject action status name path scenarioId author reason createdAt conflict}')


class ProposalRevertVariables(TypedDict):
    id: str
    reason: NotRequired[str]


class _ProposalRevert(str):
    def __call__(self, **variables: Unpack[ProposalRevertVariables]) -> Call[ChangedProposal]:
        return Call(self, variables)


PROPOSAL_REVERT = _ProposalRevert('mutation ProposalRevert($id:ID!$reason:String!=""){proposalRevert(id:$id reason:$reason){...ChangedProposal}} fragment ChangedProposal on ProposalPayload{proposal{...ProposalDetail}errors{...PayloadError}} fragment PayloadError on UserError{code field message path line column} fragment ProposalDetail on Proposal{...ProposalRow baseText text currentText reviewedBy reviewedAt reviewNote supersededById revertsId wouldGoStale{id name}waitingJourneys{id name}warnings proven definitionPaths assertionChanges{kind line text newLine newText}} fragment ProposalRow on Proposal{id subject action status name path scenarioId author reason createdAt conflict}')
