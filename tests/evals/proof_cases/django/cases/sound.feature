Feature: Sound tests of the admin

  Scenario: Signs in to the admin
    When I fill in "Username" with "admin"
    And I fill in "Password" with "correct-horse-417"
    And I click "Log in"
    Then I should see the heading "Site administration"

  Scenario: Adds a group, and reloads in a step of its own
    Given I am signed in at "/admin/auth/group/add/"
    When I fill in "Name" with "Editors"
    And I click "Save"
    Then I reload the page
    And I should see the "Editors" link

  Scenario: Renames a group, and reads the list
    Given I am signed in at "/admin/auth/group/"
    When I click "Auditors"
    And I fill in "Name" with "Publishers"
    And I click "Save"
    Then I should see "was changed successfully"
    And I should not see "Auditors"

  Scenario: Deletes a group
    Given I am signed in at "/admin/auth/group/"
    When I click "Auditors"
    And I click the "Delete" link
    And I click the "Yes, I’m sure" button
    Then I should see "0 groups"

  Scenario: Gives a name twice
    Given I am signed in at "/admin/auth/group/add/"
    When I fill in "Name" with "Auditors"
    And I click "Save"
    Then I should see "Group with this Name"

  Scenario: Searches the groups
    Given I am signed in at "/admin/auth/group/"
    When I fill in "Search" with "nobody"
    And I click the "Search" button
    Then I should see "0 results"
