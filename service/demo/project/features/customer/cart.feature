@buying
Feature: Cart
  As a customer
  I want to collect products in a cart
  So that I can buy them together

  Background:
    Given I am signed in as a customer

  Scenario: Add a product to the cart
    Given "Enamel Mug" is in stock
    And my cart is empty
    When I add "Enamel Mug" to the cart
    Then the cart holds 1 item
    And the goods come to $12.00

  Scenario: Change a quantity
    Given my cart holds 1 "Enamel Mug"
    When I change the quantity of "Enamel Mug" to 3
    Then the cart holds 3 items
    And the goods come to $36.00

  Scenario: Remove a product from the cart
    Given my cart holds:
      | product        | quantity |
      | Enamel Mug     | 1        |
      | Field Notebook | 2        |
    When I remove "Enamel Mug" from the cart
    Then the cart holds 2 items
    And the goods come to $15.00

  @promise:SHOP-STOCK-1
  Scenario: The cart takes no more than is in stock
    Given "Trail Backpack" has 2 in stock
    And my cart holds 1 "Trail Backpack"
    When I change the quantity of "Trail Backpack" to 3
    Then I am warned "We have only 2 of Trail Backpack left."
