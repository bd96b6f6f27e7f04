@buying
Feature: Checkout
  As a customer
  I want to pay for what is in my cart
  So that it is delivered to me

  Background:
    Given I am signed in as a customer

  @promise:SHOP-ORDER-1
  Scenario: Place an order
    Given my cart holds 1 "Enamel Mug"
    When I check out with delivery to "1 Test Street"
    Then my order is confirmed
    And I am charged $16.90

  Scenario: An order needs an address
    Given my cart holds 1 "Enamel Mug"
    When I check out with no address
    Then I am warned "Enter a delivery address."

  Rule: Delivery is free from $50

    @promise:SHOP-DELIVERY-1
    Scenario: Delivery is free for a large order
      Given my cart holds:
        | product      | quantity |
        | Enamel Mug   | 1        |
        | Iron Skillet | 1        |
      When I check out with delivery to "1 Test Street"
      Then I am charged $50.00

    Scenario: Delivery is charged for a smaller order
      Given my cart holds 4 "Enamel Mug"
      When I check out with delivery to "1 Test Street"
      Then I am charged $52.90
