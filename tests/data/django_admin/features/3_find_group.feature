Feature: Finding groups
  As an administrator
  I want to search the groups
  So that I can reach one quickly

  Scenario: Find a group
    Given I am on "/admin/auth/group/"
    When I fill in "Search" with "edit"
    And I click the "Search" button
    Then I should see "1 result"
    And I should see the "Editors" link
    But I should not see "Auditors"
