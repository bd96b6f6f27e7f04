Feature: Approving a journey
  As an engineer
  I want an approval to stand only for the scenarios that I saw

  Background:
    Given a project with features

  Scenario: An approved journey needs approval again only when a scenario changes
    Given an approved journey "Read a book"
    When I run `wayline journey approve "Read a book"`
    Then it is refused with status 1, saying "approved already"
    When I change "I return a book" to "I post a book back" in "features/loans.feature"
    And I run `wayline push`
    Then it succeeds, saying "Now stale: Read a book"
    When I run `wayline journey approve "Read a book"`
    Then it succeeds, saying "Read a book"

  Scenario: A stale journey shows what changed
    Given a stale journey "Read a book"
    When I run `wayline journey show "Read a book"`
    Then it succeeds, saying "I borrow two books"

  Scenario: An archived journey is approved only once it is restored
    Given an archived journey "Read a book"
    When I run `wayline journey approve "Read a book"`
    Then it is refused with status 1, saying "is archived"
    When I run `wayline journey restore "Read a book"`
    And I run `wayline journey approve "Read a book"`
    Then it succeeds, saying "Read a book"
