Feature: Checking features
  As an engineer
  I want a broken feature found on my change, not in the nightly run

  Background:
    Given I write "features/steps/loans.rb":
      """
      When("I borrow {int} book(s)") { |count| }
      """

  Scenario: A misspelt step fails the check, which names the nearest definition
    Given I write "features/loans.feature":
      """
      Feature: Loans
        Scenario: Borrow
          When I borow 2 books
      """
    When I run `wayline check`
    Then it is refused with status 1, saying "the nearest is "I borrow {int} book(s)""
    When I change "borow" to "borrow" in "features/loans.feature"
    And I run `wayline check`
    Then it succeeds, saying "0 errors"

  Scenario: A draft may have unbound steps once it has an owner and a date
    Given I write "features/loans.feature":
      """
      Feature: Loans
        @wip
        Scenario: Renew
          When I renew a loan
      """
    When I run `wayline check`
    Then it is refused with status 1, saying "WIP_INCOMPLETE"
    When I change "@wip" to "@wip @wip-owner:desk @wip-since:2026-03-01" in "features/loans.feature"
    And I run `wayline check`
    Then it succeeds, saying "info UNDEFINED_STEP"
