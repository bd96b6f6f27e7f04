function signIn({ email, password }) {
  app.navigate("/sign-in");
  submit({ Email: email, Password: password }, "Sign in");
}

function signOut() {
  app.navigate("/");
  app.click({ role: "button", name: "Sign out" });
}

function beSignedInAs(account) {
  if (api("GET", "visit").email !== account.email) signIn(account);
}

Given("I am signed in as a customer", () => beSignedInAs(CUSTOMER));

Given("I am signed in as a shop manager", () => beSignedInAs(MANAGER));

Given("I am signed out", () => {
  if (api("GET", "visit").email !== null) signOut();
});

Given("there is an account for {string}", (email) => {
  api("PUT", `accounts/${encodeURIComponent(email)}`, { name: "Test Member", password: "demo-password" });
});

Given("there is no account for {string}", (email) => {
  api("DELETE", `accounts/${encodeURIComponent(email)}`);
});

When("I register as {string} with {string} and the password {string}", (name, email, password) => {
  app.navigate("/register");
  submit({ Name: name, Email: email, Password: password }, "Create account");
});

When("I sign in with my password", () => signIn(CUSTOMER));

When("I sign in with a wrong password", () => signIn({ ...CUSTOMER, password: "not-my-password" }));

When("I sign out", () => signOut());

Then("the shop knows me as {string}", (name) => app.waitFor({ text: `Signed in as ${name}` }));

Then("the shop no longer knows me", () => {
  app.waitFor({ role: "link", name: "Sign in" });
  app.assert(api("GET", "visit").email === null, "the page offers to sign in, but the shop still knows me");
});

Then("I am warned {string}", (warning) => app.waitFor({ role: "alert" }, { text: warning }));
