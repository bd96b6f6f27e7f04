@accounts
Feature: Signing in
  As a customer
  I want to sign in and out
  So that only I can use my account

  Scenario: Sign in
    Given I am signed out
    When I sign in with my password
    Then the shop knows me as "Test Buyer"

  @promise:SHOP-ACCOUNT-2
  Scenario: A wrong password is refused
    Given I am signed out
    When I sign in with a wrong password
    Then I am warned "The email address or password is wrong."

  Scenario: Sign out
    Given I am signed in as a customer
    When I sign out
    Then the shop no longer knows me
