@admin @orders
Feature: Fulfilling orders
  As a shop manager
  I want to see orders and ship them
  So that customers get what they paid for

  Background:
    Given I am signed in as a shop manager

  @promise:SHOP-STOCK-2
  Scenario: An order takes its items out of stock
    Given "Pocket Compass" has 15 in stock
    When a customer orders 2 "Pocket Compass"
    Then customers see 13 of "Pocket Compass" in stock

  Scenario: Ship an order
    Given a customer has ordered "Pocket Compass"
    When I ship the order
    Then the order is listed as "Shipped"
