Feature: Sound tests of the shop

  Scenario: Signs in
    Given I am signed out
    When I sign in with my password
    Then the shop knows me as "Test Buyer"

  Scenario: Gives another password
    Given I am signed out
    When I sign in with a wrong password
    Then I am warned "The email address or password is wrong."

  Scenario: Searches
    Given I am looking at the catalogue
    When I search for "mug"
    Then I am offered only "Enamel Mug"

  Scenario: Adds to the cart
    Given my cart is empty
    When I add "Enamel Mug" to the cart
    Then the cart holds 1 item

  Scenario: Asks for more than there is
    Given "Trail Backpack" has 2 in stock
    And my cart holds 1 "Trail Backpack"
    When I change the quantity of "Trail Backpack" to 3
    Then I should see "We have only 2 of Trail Backpack left."

  Scenario: Places an order
    Given I am signed in as a customer
    And my cart holds 1 "Enamel Mug"
    When I check out with delivery to "1 Test Street"
    Then I am charged $16.90

  Scenario: Changes a price, and loads the catalogue to see it
    Given I am signed in as a shop manager
    When I change the price of "Fountain Pen" to $22.50
    Then the catalogue offers "Fountain Pen" at $22.50

  Scenario: Orders through the API, and reads the stock
    When I order 2 "Pocket Compass" through the API
    Then customers see 13 of "Pocket Compass" in stock
