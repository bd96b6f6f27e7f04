// Steps that every project has. A project's own definition for the same words wins.

// People write "Email" for a field labelled "email: *", so case and a label's trailing marks do not count.
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const loosely = (words) => Object.assign(new RegExp(`^\\s*${escaped(words)}[\\s:*]*$`, "i"), { words });
const named = (role, name) => ({ role, name: loosely(name) });
const field = (label) => ({ label: loosely(label) });
const textField = (name) => named(["textbox", "searchbox", "spinbutton", "combobox", "slider"], name);
const clickable = (name) => named(["button", "link", "tab", "menuitem"], name);
const row = (text) => ({ role: "row", hasText: text });
const unique = (text) =>
  text.replace(/\{(?:runId|(env|saved):([\w-]+))\}/g, (_, kind, name) => {
    if (!kind) return app.runId;
    return kind === "env" ? app.env(name) : api.saved(name);
  });

// A part of the page, such as `the dialog`, `the "Delete" dialog`, `the "Billing" section` or `the "Tea" row`.
const pagePart = (title, kind) => {
  const dialog = { role: ["dialog", "alertdialog"] };
  if (title === undefined) return dialog;
  const words = unique(title.replace(/\\(["'])/g, "$1"));
  const section = loosely(words);
  if (kind === "row") return row(words);
  return kind === "dialog" ? { section, within: dialog } : { section };
};
defineParameterType({ name: "pagePart", regexp: /the (?:dialog|"((?:[^"\\]|\\.)*)" (dialog|section|row))/, transformer: pagePart });
defineParameterType({ name: "pageArea", regexp: /the (?:dialog|"((?:[^"\\]|\\.)*)" (dialog|section))/, transformer: pagePart });

Given("I go to {string}", (url) => app.navigate(unique(url)));
Given("I am on {string}", (url) => app.navigate(unique(url)));
Given("I am on the home page", () => app.navigate(""));
When("I reload the page", () => app.reload());
Given("I act as {string}", (name) => app.as(name));
When("I go back", () => app.back());
When("I switch to the first tab", () => app.tab(0));
When("I switch to the last tab", () => app.tab(-1));
When("I switch to the tab at {string}", (url) => app.tab({ url: unique(url) }));
When("I close the pop-up", () => app.closePopup());

Given("I use a phone", () => app.emulate({ phone: true }));
Given("my locale is {string}", (locale) => app.emulate({ locale }));
Given("my time zone is {string}", (timezone) => app.emulate({ timezone }));
Given("I authenticate as {string} with the secret {string}", (user, name) =>
  app.authenticate(unique(user), app.secret(name)),
);
Given("I dismiss {string} whenever it shows", (name) => app.dismiss(clickable(name)));

When("I click {string}", (name) => app.click(clickable(unique(name))));
When("I click the {string} button", (name) => app.click(named("button", unique(name))));
When("I click the {string} link", (name) => app.click(named("link", unique(name))));
When("I click the first {string} link", (name) => app.click({ ...named("link", unique(name)), nth: 0 }));
When("I click {string} in the {string} row", (name, text) =>
  app.click({ ...clickable(unique(name)), within: row(unique(text)) }),
);
When("I click the text {string}", (text) => app.click({ text: loosely(unique(text)) }));
When("I hover over {string}", (text) => app.hover({ text: loosely(unique(text)) }));
When("I scroll to {string}", (text) => app.scroll({ until: { text: unique(text) } }));
When("I download {string}", (name) => void (world.download = app.download(clickable(unique(name)))));
When("I click {string} and the request to {string} succeeds", (name, url) =>
  void app.waitForResponse(unique(url), () => app.click(clickable(unique(name)))),
);
When("I press the {word} key", (key) => app.press(key));

When("I fill in {string} with {string}", (name, value) => app.fill(textField(name), unique(value)));
When("I fill in {string} with:", (name, value) => app.fill(textField(name), unique(value)));
When("I fill in {string} with the secret {string}", (name, secret) => app.fill(textField(name), app.secret(secret)));
When("I fill in( the following):", (table) => {
  for (const [name, value] of Object.entries(table.rowsHash())) app.fill(textField(name), unique(value));
});
When("I fill in {string} with a one-time code from {string}", (name, seed) =>
  app.type(textField(name), app.oneTimeCode(seed)),
);
When("I type {string} into {string}", (text, name) => app.type(textField(name), unique(text)));
When("I clear {string}", (name) => app.clear(textField(name)));
When("I choose/select {string} from {string}", (option, name) =>
  app.select(named(["combobox", "listbox"], name), unique(option)),
);
When("I choose {string}", (name) => app.check(named("radio", unique(name))));
When("I check {string}", (name) => app.check(named(["checkbox", "switch"], unique(name))));
When("I uncheck {string}", (name) => app.uncheck(named(["checkbox", "switch"], unique(name))));
When("I attach {string} through {string} with:", (name, button, content) =>
  app.upload(clickable(button), { name, content }),
);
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
Then("I should keep seeing {string} for {float} second(s)", (text, seconds) =>
  app.waitFor({ text: unique(text) }, { holdFor: seconds * 1000 }),
);
Then("I should not see {string} for {float} second(s)", (text, seconds) =>
  app.waitFor({ text: unique(text) }, { state: "hidden", holdFor: seconds * 1000 }),
);
Then("I should see {string}, but go on if not", (text) => void app.soft(() => app.waitFor({ text: unique(text) })));
Then("the download should be named {string}", (name) =>
  app.assert(world.download?.name === unique(name), `the download is named ${world.download?.name}, not ${name}`),
);
Then("the download should contain {string}", (text) =>
  app.assert(world.download?.text.includes(unique(text)), `the download does not contain ${text}`),
);
Then("{string} should eventually answer with {string}", (url, text) =>
  app.eventually(() => {
    const answer = app.request("GET", unique(url));
    app.assert(answer.ok && answer.text.includes(unique(text)), `${url} answered ${answer.status} without ${text}`);
  }),
);

// The same steps inside one part of the page.
When("I click {string} in {pageArea}", (name, within) => app.click({ ...clickable(unique(name)), within }));
When("I click the {string} button in {pagePart}", (name, within) =>
  app.click({ ...named("button", unique(name)), within }),
);
When("I click the {string} link in {pagePart}", (name, within) => app.click({ ...named("link", unique(name)), within }));
When("I fill in {string} with {string} in {pagePart}", (name, value, within) =>
  app.fill({ ...textField(name), within }, unique(value)),
);
When("I type {string} into {string} in {pagePart}", (text, name, within) =>
  app.type({ ...textField(name), within }, unique(text)),
);
When("I clear {string} in {pagePart}", (name, within) => app.clear({ ...textField(name), within }));
When("I choose/select {string} from {string} in {pagePart}", (option, name, within) =>
  app.select({ ...named(["combobox", "listbox"], name), within }, unique(option)),
);
When("I choose {string} in {pagePart}", (name, within) => app.check({ ...named("radio", unique(name)), within }));
When("I check {string} in {pagePart}", (name, within) =>
  app.check({ ...named(["checkbox", "switch"], unique(name)), within }),
);
When("I uncheck {string} in {pagePart}", (name, within) =>
  app.uncheck({ ...named(["checkbox", "switch"], unique(name)), within }),
);
Then("I (should )see {string} in {pageArea}", (text, within) => app.waitFor({ text: unique(text), within }));
Then("I should/do not see {string} in {pagePart}", (text, within) => {
  // Nothing shows in a part that is missing, and that must not pass.
  app.waitFor(within);
  app.waitFor({ text: unique(text), within }, { state: "hidden" });
});
Then("the {string} field in {pagePart} should contain {string}", (name, within, value) =>
  app.waitFor({ ...textField(name), within }, { value: unique(value) }),
);
Then("{string} in {pagePart} should be checked", (name, within) =>
  app.waitFor({ ...field(name), within }, { state: "checked" }),
);
Then("{string} in {pagePart} should not be checked", (name, within) =>
  app.waitFor({ ...field(name), within }, { state: "unchecked" }),
);

// Steps about requests. They use `api` and no page, which is how the executor knows that they need no browser.
const talks = new WeakMap();
const api = {
  // What the steps of one scenario, or of one journey, share.
  get talk() {
    if (!talks.has(world)) talks.set(world, { options: { headers: {} }, values: new Map() });
    return talks.get(world);
  },
  get response() {
    if (!api.talk.response) app.assert(false, "no request has been sent");
    return api.talk.response;
  },
  saved(name) {
    if (!api.talk.values.has(name)) app.assert(false, `nothing has been saved as ${name}`);
    return api.talk.values.get(name);
  },
  send(method, url, body = {}) {
    api.talk.response = app.request(method, unique(url), { ...api.talk.options, ...body });
  },
  // Placeholders are filled in after parsing, so that a value stays text.
  parse: (json) => JSON.parse(json, (_, value) => (typeof value === "string" ? unique(value) : value)),
  expect(holds, wanted, found) {
    app.assert(holds, `${api.response.url}: expected ${wanted}, but found ${String(found).slice(0, 300)}`);
  },
  // A path is keys and positions, such as `items[0].name`. An empty one is the whole body.
  at(path) {
    const { json, text } = api.response;
    if (json === null && text.trim() !== "null") api.expect(false, "JSON", text || "an empty body");
    const own = (value, key) => (value && typeof value === "object" && Object.hasOwn(value, key) ? value[key] : undefined);
    return (path.replace(/^\$(?=$|[.[])/, "").match(/[^.[\]]+/g) ?? []).reduce(own, json);
  },
  fits(found, wanted, { exactly }) {
    if (!wanted || typeof wanted !== "object") return found === wanted;
    if (!found || typeof found !== "object" || Array.isArray(found) !== Array.isArray(wanted)) return false;
    const keys = Object.keys(wanted);
    if ((exactly || Array.isArray(wanted)) && Object.keys(found).length !== keys.length) return false;
    return keys.every((key) => api.fits(found[key], wanted[key], { exactly }));
  },
  show: (value) => JSON.stringify(value) ?? "nothing",
};

Given("I set the header {string} to {string}", (name, value) => {
  api.talk.options.headers[name.toLowerCase()] = unique(value);
});
Given("I set the header {string} to the secret {string}", (name, secret) => {
  api.talk.options.headers[name.toLowerCase()] = app.secret(secret);
});
Given("I use the secret {string} as a bearer token", (secret) => {
  api.talk.options.headers.authorization = `Bearer ${app.secret(secret)}`;
});
Given("I use {string} and the secret {string} as a Basic login", (username, secret) => {
  api.talk.options.auth = { username: unique(username), password: app.secret(secret) };
});
When("I send a {word} request to {string}", (method, url) => api.send(method, url));
When("I send a {word} request to {string} with JSON:", (method, url, json) =>
  api.send(method, url, { json: api.parse(json) }),
);
When("I send a {word} request to {string} with the form:", (method, url, table) =>
  api.send(method, url, { form: api.parse(JSON.stringify(table.rowsHash())) }),
);
When("I save the JSON at {string} as {string}", (path, name) => {
  const found = api.at(path);
  if (found === undefined) api.expect(false, `a value at ${path}`, "nothing");
  api.talk.values.set(name, typeof found === "string" ? found : api.show(found));
});

Then("the response status should be {int}", (status) =>
  api.expect(api.response.status === status, `the status ${status}`, `${api.response.status}: ${api.response.text}`),
);
Then("the response should contain {string}", (text) =>
  api.expect(api.response.text.includes(unique(text)), api.show(unique(text)), api.response.text),
);
Then("the response header {string} should contain {string}", (name, text) => {
  const found = api.response.headers[name.toLowerCase()];
  api.expect(found?.includes(unique(text)), `${api.show(unique(text))} in the header ${name}`, api.show(found));
});
Then("the response should arrive within {int} ms", (most) => {
  const took = api.response.timings.totalMs;
  api.expect(took <= most, `an answer within ${most} ms`, `${took} ms`);
});
Then("the JSON at {string} should be {}", (path, json) =>
  api.expect(api.fits(api.at(path), api.parse(json), { exactly: true }), `${json} at ${path}`, api.show(api.at(path))),
);
Then("the JSON at {string} should exist", (path) => api.expect(api.at(path) !== undefined, `a value at ${path}`, "nothing"));
Then("the JSON at {string} should have {int} item(s)", (path, count) => {
  const found = api.at(path);
  api.expect(Array.isArray(found) && found.length === count, `a list of ${count} at ${path}`, api.show(found));
});
Then("the JSON should include:", (json) =>
  api.expect(api.fits(api.at(""), api.parse(json), { exactly: false }), api.show(api.parse(json)), api.response.text),
);
