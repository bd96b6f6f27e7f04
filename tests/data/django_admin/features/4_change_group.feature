Feature: Changing groups
  As an administrator
  I want to rename a group
  So that its name says what it does

  Scenario: Rename a group
    Given I am on "/admin/auth/group/"
    When I click "Editors"
    And I fill in "Name" with "Publishers"
    And I click "Save"
    Then I should see "was changed successfully"
    And I should see the "Publishers" link
    But I should not see "Editors"
