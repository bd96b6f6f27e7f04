Feature: Creating groups
  As an administrator
  I want to create groups
  So that people can share permissions

  Scenario: Create a group
    Given I am on "/admin/auth/group/"
    When I click "Add group"
    And I fill in "Name" with "Editors"
    And I click "Save"
    Then I should see "was added successfully"
    And I reload the page
    And I should see the "Editors" link
