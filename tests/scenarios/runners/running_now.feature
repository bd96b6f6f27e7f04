Feature: Running a monitor now
  As an engineer on call
  I want to run a monitor where it is deployed

  Scenario: A monitor runs only once a runner has the labels that it selects
    Given a project with features
    And a monitor "home" of the shop
    When I run `wayline monitor run home`
    Then it is refused with status 1, saying "no runner"
    When a runner "eu-1" with the label "role=synthetic-runner" has started
    And I run `wayline monitor run home`
    Then it succeeds, saying "eu-1"
