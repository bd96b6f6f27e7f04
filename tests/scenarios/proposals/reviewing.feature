Feature: Reviewing a proposal
  As an engineer
  I want no agent to change my features unless a person accepts the change

  Background:
    Given a project with features
    And a pending proposal from an agent

  Scenario: Only a person accepts a proposal, which then lands as a draft
    When the agent runs `wayline proposal accept $PROPOSAL`
    Then it is refused with status 1, saying "has the role agent"
    When I run `wayline proposal accept $PROPOSAL`
    And I run `wayline pull`
    Then "features/loans.feature" holds "Scenario: Renew"
    And "features/loans.feature" holds "@wip-since:"

  Scenario: A journey is not approved while a step waits on a proposal
    Given a draft journey "Keep a book" that waits on the proposal
    When I run `wayline journey approve "Keep a book"`
    Then it is refused with status 1, saying "waits on the pending proposal"
    When I run `wayline proposal accept $PROPOSAL`
    And I run `wayline journey approve "Keep a book"`
    Then it succeeds, saying "Keep a book"
