When("I follow {string}", (name) => app.click({ role: "link", name }));
When("I press {string}", (name) => app.click({ role: "button", name }));
When("I give {string} as my {string}", (value, name) => app.fill({ role: "textbox", name }, value));
Then("I see {string}", (name) => app.waitFor({ role: "heading", name }));
