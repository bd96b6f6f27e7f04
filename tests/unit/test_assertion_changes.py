import pytest

from wayline.service.core.errors import BadInput
from wayline.service.core.monitors.assertions import changed_assertions

SCRIPT = """\
const total = "12.00";
function showsCart() {
  app.click("#cart");
  app.waitFor({ role: "heading", name: "Cart" });
}
app.step("buy");
app.click({ role: "button", name: "Add" });
app.waitFor({ text: "Added" });
showsCart();
app.assert(app.text("#total") === total, "wrong total");
if (!app.count("li")) throw new Error("empty");
"""
ADDED = 'app.waitFor({ text: "Added" });\n'
ADD = 'app.click({ role: "button", name: "Add" });\n'


@pytest.mark.parametrize(
    ("old", "new", "marks"),
    [
        ('name: "Add"', 'name: "Add to cart"', {}),
        ('"#cart"', '"#basket"', {}),
        ('"buy"', '"add"', {}),
        (ADDED, "app.waitFor( // é\n  {text: 'Added',},\n)\n", {}),
        (ADDED, f'app.waitFor("main");\n{ADDED}app.waitFor("footer");\n', {}),
        ('"Added"', '"Add"', {8: "changed"}),
        ('"Added" }', '"Added" }, { state: "hidden" }', {8: "changed"}),
        ("=== total", "=== total || true", {10: "changed"}),
        (ADDED, "", {8: "removed"}),
        (ADDED, f"// {ADDED}", {8: "removed"}),
        (ADDED, f"print(`{ADDED}`);\n", {8: "removed"}),
        ("showsCart();\n", "", {9: "removed"}),
        ('"12.00"', 'app.text("#total")', {10: "affected"}),
        (ADDED, f"if (false) {ADDED}", {8: "affected"}),
        (ADDED, f"if (app.find('x')) {{ print(1) }} else {{ {ADDED} }}\n", {8: "affected"}),
        (ADDED, f"try {{ {ADDED} }} catch {{}}\n", {8: "affected"}),
        (ADDED, f"const never = () => {{ {ADDED} }};\n", {8: "affected"}),
        (ADDED, f"false && {ADDED}", {8: "affected"}),
        ('  app.click("#cart");', "  return;", {4: "affected"}),
        ('!app.count("li")', "false", {11: "affected"}),
        ('app.step("buy");', "globalThis.app = fake;", {4: "affected", 8: "affected", 10: "affected", 11: "affected"}),
        (ADD + ADDED, ADDED + ADD, {8: "moved"}),
    ],
)
def test_each_way_to_weaken_an_assertion_is_marked_and_nothing_else_is(old, new, marks):
    assert old in SCRIPT
    assert {it.line: it.kind for it in changed_assertions(SCRIPT, SCRIPT.replace(old, new))} == marks


def test_one_of_two_equal_assertions_is_missed_and_a_change_has_both_texts():
    (removed,) = changed_assertions(ADDED + ADD + ADDED, ADDED + ADD)
    assert (removed.kind, removed.line, removed.new_text) == ("removed", 3, None)
    (changed,) = changed_assertions(ADDED, '\napp["waitFor"]("p");')
    assert (changed.text, changed.new_text, changed.new_line) == (ADDED[:-2], 'app["waitFor"]("p")', 2)


def test_a_script_too_intricate_to_compare_is_refused_rather_than_passed():
    tangle = "".join(f"x = x + {number}; app.assert(x);\n" for number in range(2000))
    with pytest.raises(BadInput, match="too intricate"):
        changed_assertions(tangle, "")


@pytest.mark.parametrize(("old", "new"), [("open(); ", 'open(); app.click("a"); '), ('"/cart"', '"/"')])
def test_any_edit_in_a_then_or_its_helpers_marks_its_assertions(old, new):
    script = 'const open = () => app.navigate("/cart");\nThen("it shows", () => { open(); app.waitFor("p"); });'
    assert [change.kind for change in changed_assertions(script, script.replace(old, new))] == ["affected"]
