Feature: A customer fills a cart and orders

  Scenario: Arrive
    Then I see "Shop"

  Scenario: Look into the empty cart
    When I follow "Cart"
    Then I see "Your cart (0)"

  Scenario: Look at a product
    When I follow "Home"
    And I follow "Widget 3"
    Then I see "Widget 3"

  Scenario: Add it
    When I press "Add to cart"
    Then I see "Added"

  Scenario: Find it in the cart
    When I follow "Cart"
    Then I see "Your cart (1)"

  Scenario: Look at another
    When I follow "Home"
    And I follow "Widget 7"
    Then I see "Widget 7"

  Scenario: Add that too
    When I press "Add to cart"
    Then I see "Added"

  Scenario: Find both in the cart
    When I follow "Cart"
    Then I see "Your cart (2)"

  Scenario: Check out
    When I press "Checkout"
    Then I see "Details"

  Scenario: Order
    When I give "Test Buyer" as my "Name"
    And I give "buyer@shop.test" as my "Email"
    And I press "Place order"
    Then I see "Thank you"
