@accounts
Feature: Registration
  As a visitor
  I want to create an account
  So that I can place orders

  Background:
    Given I am signed out

  @promise:SHOP-ACCOUNT-1
  Scenario: Create an account
    Given there is no account for "newcomer@shop.test"
    When I register as "Test Newcomer" with "newcomer@shop.test" and the password "long-enough"
    Then the shop knows me as "Test Newcomer"

  Scenario: An email address has only one account
    Given there is an account for "taken@shop.test"
    When I register as "Test Newcomer" with "taken@shop.test" and the password "long-enough"
    Then I am warned "That email address already has an account."

  Scenario: A short password is refused
    Given there is no account for "newcomer@shop.test"
    When I register as "Test Newcomer" with "newcomer@shop.test" and the password "short"
    Then I am warned "Choose a password of at least 8 characters."
