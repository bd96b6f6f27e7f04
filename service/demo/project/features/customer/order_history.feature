@orders
Feature: Order history
  As a customer
  I want to see what I have ordered
  So that I can follow an order or cancel it

  Background:
    Given I am signed in as a customer

  @promise:SHOP-ORDER-2
  Scenario: Find an order in the history
    Given I have ordered "Enamel Mug"
    When I open my order history
    Then the order is listed as "Paid"

  Scenario: Cancel an order
    Given I have ordered "Enamel Mug"
    When I cancel the order
    Then the order is listed as "Cancelled"

  Scenario: An order that has shipped cannot be cancelled
    Given I have ordered "Enamel Mug"
    And the order has shipped
    When I open the order
    Then I am told that it is too late to cancel
