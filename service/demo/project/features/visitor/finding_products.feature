@catalogue
Feature: Finding products
  As a visitor
  I want to browse and search the catalogue
  So that I can find something worth buying

  Scenario: Browse a category
    Given I am looking at the catalogue
    When I browse the "Kitchen" category
    Then I am offered only these products:
      | Enamel Mug   |
      | Glass Teapot |
      | Iron Skillet |

  @promise:SHOP-SEARCH-1
  Scenario: Search by name
    Given I am looking at the catalogue
    When I search for "mug"
    Then I am offered only "Enamel Mug"

  Scenario Outline: Search in my own words
    Given I am looking at the catalogue
    When I search for "<words>"
    Then I am offered only "<product>"

    Examples:
      | words            | product        |
      | TEAPOT           | Glass Teapot   |
      | waterproof pages | Field Notebook |

  Scenario: Search for something the shop does not sell
    Given I am looking at the catalogue
    When I search for "piano"
    Then I am told that no products match

  Scenario: Read about a product
    Given "Glass Teapot" costs $28.00
    When I look at "Glass Teapot"
    Then I see that it costs $28.00

  Scenario: A product that has sold out cannot be bought
    Given "Storm Lantern" has 0 in stock
    When I look at "Storm Lantern"
    Then I see that it has sold out
