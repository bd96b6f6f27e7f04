import pytest

from wayline.service.core.gherkin.personas import personas_of
from wayline.service.core.gherkin.read import parse_feature

KEYWORDS = {
    "fr": "Fonctionnalité",
    "de": "Funktionalität",
    "es": "Característica",
    "pt": "Funcionalidade",
    "it": "Funzionalità",
    "nl": "Functionaliteit",
    "pl": "Właściwość",
    "ru": "Функция",
    "ja": "機能",
    "zh-CN": "功能",
    "tr": "Özellik",
}


def personas(text):
    return personas_of(parse_feature("a.feature", text))


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        ("In order to sell\nAs an Administrator\nI want a catalogue", ["Administrator"]),
        ("As the store Owner,", ["Store owner"]),
        ("as a GDS Editor.", ["GDS editor"]),
        ("As Visitor", ["Visitor"]),
        ("As an admin", ["Administrator"]),
        ("As a customer I want to pay", ["Customer"]),
        ("As a customer, I want tea or coffee", ["Customer"]),
        ("In order to eat, as a cook, I want a pan", ["Cook"]),
        ("In order to eat as a cook I want a pan", ["Cook"]),
        ("As a writer or an editor", ["Writer", "Editor"]),
        ("As a writer, editor or publisher I want drafts", ["Writer", "Editor", "Publisher"]),
        ("As a writer\nAs a Writer", ["Writer"]),
        ("As a not logged in Administrator", ["Administrator"]),
        ("As a reader who has a card and a fine", ["Reader"]),
        ("As a reader looking for a book", ["Reader"]),
        ("As a managing editor", ["Managing editor"]),
        ("As a registered user", ["Registered user"]),
        ("As a head of sales", ["Head of sales"]),
        ("- **As a** librarian", ["Librarian"]),
        ("As a result, nothing is lost", []),
        ("As soon as it rains\nAs described above", []),
        ("An address can be set as a default", []),
    ],
)
def test_a_story_names_its_personas(story, expected):
    assert personas(f"Feature: f\n{story}\n") == expected


@pytest.mark.parametrize(
    ("language", "story", "expected"),
    [
        ("fr", "En tant qu’administrateur, je veux vendre", ["Administrateur"]),
        ("fr", "En tant que client ou visiteur j'achète", ["Client", "Visiteur"]),
        ("fr", "As a customer", ["Customer"]),
        ("de", "Als Kunde möchte ich zahlen", ["Kunde"]),
        ("es", "Como un cliente quiero pagar", ["Cliente"]),
        ("pt", "Eu, como cliente, quero pagar", ["Cliente"]),
        ("it", "In qualità di cliente voglio pagare", ["Cliente"]),
        ("nl", "Als een klant wil ik betalen", ["Klant"]),
        ("pl", "Jako klient chcę zapłacić", ["Klient"]),
        ("ru", "Как покупатель я хочу платить", ["Покупатель"]),
        ("ja", "管理者として、商品を追加したい", ["管理者"]),
        ("zh-CN", "作为一个顾客我想付款", ["顾客"]),
        ("tr", "Bir müşteri olarak ödemek istiyorum", ["Müşteri"]),
    ],
)
def test_a_story_is_read_in_the_language_of_its_feature(language, story, expected):
    assert personas(f"# language: {language}\n{KEYWORDS[language]}: f\n{story}\n") == expected


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("Given I am logged in as an administrator", ["Administrator"]),
        ('Given I am logged in as "ann@example.com" administrator', ["Administrator"]),
        ("When I sign in as admin", ["Administrator"]),
        ('Given I am a writer in the organisation "Treasury"', ["Writer"]),
        ('Given I\'m a logged in customer with name "Ann"', ["Customer"]),
        ('Given I am logged in as "ann@example.com"', []),
        ('When I log in as "ann" with "secret" password', []),
        ("Given I am a <role>", []),
        ("Given I am at the checkout", []),
        ("Then I am a winner", []),
    ],
)
def test_steps_name_the_persona_where_there_is_no_story(step, expected):
    assert personas(f"Feature: f\nScenario: s\n{step}\n") == expected


def test_a_background_names_the_persona_unless_the_story_does():
    body = "Background:\nGiven I am a writer\nScenario: s\nGiven I am an editor\n"
    assert personas(f"Feature: f\n{body}") == ["Writer", "Editor"]
    assert personas(f"Feature: f\nAs a citizen\n{body}") == ["Citizen"]
