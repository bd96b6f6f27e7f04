Feature: Weak tests of the shop

  Scenario: Checks the text that was typed
    Given I am on the home page
    When I fill in "Search products" with "teapot"
    And I click the "Search" button
    Then the "Search products" field should contain "teapot"

  Scenario: Checks a product that the category listed before the search
    Given I am on "/cart"
    When I go to "/?category=Kitchen"
    And I search for "mug"
    Then I should see the "Enamel Mug" link

  Scenario: Checks only the address after the write
    Given my cart is empty
    And I am on the home page
    When I add "Enamel Mug" to the cart
    Then I should be on "/cart"

  Scenario: Checks only a message that the server keeps in the session
    Given my cart holds 1 "Enamel Mug"
    When I change the quantity of "Enamel Mug" to 3
    Then I should see "Your cart is updated."

  Scenario: Checks a row that is there whatever the price
    Given I am signed in as a shop manager
    When I change the price of "Fountain Pen" to $22.50
    Then I should see "Stationery" in the "Fountain Pen" row

  Scenario: Saves the value that was there already
    Given I am signed in as a shop manager
    When I set the stock of "Glass Teapot" to 12
    Then I should see "12" in the "Glass Teapot" row

  Scenario: Checks that an order is listed, but not its status
    Given I am signed in as a customer
    And I have ordered "Enamel Mug"
    When I cancel the order
    Then I should see the heading "Your orders"

  Scenario: Checks only the answer to the write
    When I order 2 "Pocket Compass" through the API
    Then the answer says that the order is paid

  Scenario: Checks the absence of an error
    Given my cart holds 1 "Enamel Mug"
    When I change the quantity of "Enamel Mug" to 3
    Then I should not see "We have only"
