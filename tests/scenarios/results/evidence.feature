Feature: Evidence bundles
  As an engineer
  I want results to count only when it is known where they came from

  Scenario: A bundle needs the gating results
    Given my runner has written "build/wip/cucumber.json", in which "Renew" ran these steps:
      | I renew a loan | undefined |
    When I run `wayline results bundle build/`
    Then it is refused with status 1, saying "the gating results are missing"
    When my runner has written "build/gating/cucumber.json", in which "Borrow" ran these steps:
      | I borrow a book | passed |
    And I run `wayline results bundle build/`
    Then it succeeds, saying "gating: passed"

  Scenario: A bundle is imported only in a version that is known
    Given a project with features
    And my runner has written "build/gating/cucumber.json", in which "Borrow" ran these steps:
      | I borrow a book   | passed |
      | it is on my shelf | passed |
    And I write "build/evidence.json":
      """
      {"schema_version": 99, "os": "windows"}
      """
    When I run `wayline results import build/`
    Then it is refused with status 2, saying "schema_version is 99"
    When I change "99" to "1" in "build/evidence.json"
    And I run `wayline results import build/`
    Then it succeeds, saying "Imported 1 result from windows"
