Feature: Pushing a working copy
  As an engineer
  I want the service to have my features without losing anyone's work

  Background:
    Given a project with features

  Scenario: A feature that is not Gherkin stops a push, and a finding of the check does not
    Given I write "features/fines.feature":
      """
      Featuer: Fines
        @defect:none
        Scenario: Pay
          When I pay my fine
      """
    When I run `wayline push`
    Then it is refused with status 2, saying "features/fines.feature:1"
    When I change "Featuer" to "Feature" in "features/fines.feature"
    And I run `wayline push`
    Then it succeeds, saying "The check finds 1 error"

  Scenario: A teammate's change is overwritten only on purpose
    Given a teammate has pushed a change of "my shelf is empty" to "I owe nothing"
    And I change "I return a book" to "I post a book back" in "features/loans.feature"
    When I run `wayline push`
    Then it is refused with status 1, saying "changed both here and on the service"
    When I run `wayline push --force`
    Then it succeeds, saying "1 changed"
