// Steps that every project has. A project's own definition for the same words wins.

// People write "Email" for a field labelled "email: *", so case and a label's trailing marks do not count.
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const loosely = (words) => Object.assign(new RegExp(`^\\s*${escaped(words)}[\\s:*]*$`, "i"), { words });
const named = (role, name) => ({ role, name: loosely(name) });
const field = (label) => ({ label: loosely(label) });
const textField = (name) => named(["textbox", "searchbox", "spinbutton", "combobox", "slider"], name);
const clickable = (name) => named(["button", "link", "tab", "menuitem"], name);
const row = (text) => ({ role: "row", hasText: text });
const unique = (text) => text.replaceAll("{runId}", app.runId);

Given("I go to {string}", (url) => app.navigate(unique(url)));
Given("I am on {string}", (url) => app.navigate(unique(url)));
Given("I am on the home page", () => app.navigate(""));
When("I reload the page", () => app.reload());
Given("I act as {string}", (name) => app.as(name));

When("I click {string}", (name) => app.click(clickable(unique(name))));
When("I click the {string} button", (name) => app.click(named("button", unique(name))));
When("I click the {string} link", (name) => app.click(named("link", unique(name))));
When("I click the first {string} link", (name) => app.click({ ...named("link", unique(name)), nth: 0 }));
When("I click {string} in the {string} row", (name, text) =>
  app.click({ ...clickable(unique(name)), within: row(unique(text)) }),
);
When("I click the text {string}", (text) => app.click({ text: loosely(unique(text)) }));
When("I hover over {string}", (text) => app.hover({ text: loosely(unique(text)) }));
When("I press the {word} key", (key) => app.press(key));

When("I fill in {string} with {string}", (name, value) => app.fill(textField(name), unique(value)));
When("I fill in {string} with:", (name, value) => app.fill(textField(name), unique(value)));
When("I fill in {string} with the secret {string}", (name, secret) => app.fill(textField(name), app.secret(secret)));
When("I fill in( the following):", (table) => {
  for (const [name, value] of Object.entries(table.rowsHash())) app.fill(textField(name), unique(value));
});
When("I clear {string}", (name) => app.clear(textField(name)));
When("I choose/select {string} from {string}", (option, name) =>
  app.select(named(["combobox", "listbox"], name), unique(option)),
);
When("I choose {string}", (name) => app.check(named("radio", unique(name))));
When("I check {string}", (name) => app.check(named(["checkbox", "switch"], unique(name))));
When("I uncheck {string}", (name) => app.uncheck(named(["checkbox", "switch"], unique(name))));
When("I attach {string} to {string} with:", (name, label, content) => app.upload(field(label), { name, content }));

Then("I (should )see {string}", (text) => app.waitFor({ text: unique(text) }));
Then("I should/do not see {string}", (text) => app.waitFor({ text: unique(text) }, { state: "hidden" }));
Then("I (should )see the heading {string}", (name) => app.waitFor(named("heading", unique(name))));
Then("I (should )see the {string} button", (name) => app.waitFor(named("button", unique(name))));
Then("I (should )see the {string} link", (name) => app.waitFor(named("link", unique(name))));
Then("I (should )see {string} in the {string} row", (text, rowText) =>
  app.waitFor(row(unique(rowText)), { text: unique(text) }),
);
Then("I should be on {string}", (url) => app.waitFor({ url: unique(url) }));
Then("the {string} field should contain {string}", (name, value) =>
  app.waitFor(textField(name), { value: unique(value) }),
);
Then("{string} should be checked", (name) => app.waitFor(field(name), { state: "checked" }));
Then("{string} should not be checked", (name) => app.waitFor(field(name), { state: "unchecked" }));
