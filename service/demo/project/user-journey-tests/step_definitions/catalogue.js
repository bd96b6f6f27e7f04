const PRODUCT_CARDS = { role: "listitem", within: { role: "list", name: "Products" } };

function expectOnly(names) {
  app.waitFor(PRODUCT_CARDS, { count: names.length });
  for (const name of names) app.waitFor({ role: "link", name, within: PRODUCT_CARDS });
}

Given("I am looking at the catalogue", () => app.navigate("/"));

Given("{string} costs {word}", (name, price) => changeProduct(name, { price }));

Given("{string} has {int} in stock", (name, stock) => changeProduct(name, { stock }));

Given("{string} is in stock", (name) => keepInStock(name, 1));

When("I browse the {string} category", (name) => app.click({ role: "link", name }));

When("I search for {string}", (words) => {
  app.fill({ role: "searchbox", name: "Search products" }, words);
  app.click({ role: "button", name: "Search" });
});

When("I look at {string}", (name) => openProduct(name));

Then("I am offered only {string}", (name) => expectOnly([name]));

Then("I am offered only these products:", (table) => expectOnly(table.raw().map(([name]) => name)));

Then("I am told that no products match", () => app.waitFor({ text: "No products match your search." }));

Then("I see that it costs {word}", (price) => app.waitFor({ testId: "price" }, { text: price }));

Then("I see that it has sold out", () => {
  app.waitFor({ testId: "availability" }, { text: "Sold out" });
  app.waitFor({ role: "button", name: "Add to cart" }, { count: 0 });
});

Then("the catalogue offers {string} at {word}", (name, price) => {
  app.navigate("/");
  app.waitFor({ ...PRODUCT_CARDS, hasText: name }, { text: price });
});

Then("customers see {int} of {string} in stock", (stock, name) => {
  openProduct(name);
  app.waitFor({ testId: "availability" }, { text: new RegExp(`^${stock} in stock$`) });
});
