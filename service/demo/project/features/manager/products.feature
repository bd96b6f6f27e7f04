@admin @catalogue
Feature: Managing products
  As a shop manager
  I want to keep products, prices and stock up to date
  So that customers are offered what we really have

  Background:
    Given I am signed in as a shop manager

  Scenario: Put a new product on sale
    Given the shop does not sell "Wool Blanket"
    When I add this product:
      | name         | category | price | stock |
      | Wool Blanket | Outdoors | 45.00 | 5     |
    Then the catalogue offers "Wool Blanket" at $45.00

  Scenario: Change a price
    Given "Fountain Pen" costs $25.00
    When I change the price of "Fountain Pen" to $22.50
    Then the catalogue offers "Fountain Pen" at $22.50

  Scenario: Restock a product that sold out
    Given "Storm Lantern" has 0 in stock
    When I set the stock of "Storm Lantern" to 10
    Then customers see 10 of "Storm Lantern" in stock
