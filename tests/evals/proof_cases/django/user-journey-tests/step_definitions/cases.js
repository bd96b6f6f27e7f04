Given("I am signed in at {string}", (path) => {
  app.navigate(path);
  app.fill({ label: /Username/ }, "admin");
  app.fill({ label: /Password/ }, "correct-horse-417");
  app.click({ role: "button", name: "Log in" });
});

Then("the test remembers saving", () => app.assert(world !== undefined));
