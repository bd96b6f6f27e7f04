Feature: Signing in
  As an administrator
  I want to sign in
  So that I can manage the site

  Scenario: Sign in
    Given I am on "/admin/"
    When I fill in:
      | Username | admin             |
      | Password | correct-horse-417 |
    And I click "Log in"
    Then I should see the heading "Site administration"
