Feature: Weak tests of the admin

  Scenario: Checks only the success message
    Given I am signed in at "/admin/auth/group/add/"
    When I fill in "Name" with "Editors"
    And I click "Save"
    Then I should see "was added successfully"

  Scenario: Finds the new name in the success message
    Given I am signed in at "/admin/auth/group/"
    When I click "Auditors"
    And I fill in "Name" with "Team {runId}"
    And I click "Save"
    Then I should see "Team {runId}"

  Scenario: Checks only the message of a deletion
    Given I am signed in at "/admin/auth/group/"
    When I click "Auditors"
    And I click the "Delete" link
    And I click the "Yes, I’m sure" button
    Then I should see "was deleted successfully"

  Scenario: Checks another group than the new one
    Given I am signed in at "/admin/auth/group/add/"
    When I fill in "Name" with "Editors"
    And I click "Save"
    Then I should see the "Auditors" link

  Scenario: Checks the form that it has filled
    Given I am signed in at "/admin/auth/group/add/"
    When I fill in "Name" with "Editors"
    And I click "Save and continue editing"
    Then the "Name" field should contain "Editors"

  Scenario: Checks nothing on the page
    Given I am signed in at "/admin/auth/group/add/"
    When I fill in "Name" with "Editors"
    And I click "Save"
    Then the test remembers saving
