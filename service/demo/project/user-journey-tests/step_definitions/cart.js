function haveInCart(quantities) {
  for (const [name, quantity] of Object.entries(quantities)) keepInStock(name, quantity);
  api("PUT", "cart", quantities);
  app.navigate("/cart");
}

function checkOut(address) {
  app.click({ role: "link", name: "Go to checkout" });
  submit({ "Delivery address": address }, "Place order");
}

Given("my cart is empty", () => haveInCart({}));

Given("my cart holds {int} {string}", (quantity, name) => haveInCart({ [name]: quantity }));

Given("my cart holds:", (table) => {
  haveInCart(Object.fromEntries(table.hashes().map((row) => [row.product, Number(row.quantity)])));
});

When("I add {string} to the cart", (name) => {
  openProduct(name);
  app.click({ role: "button", name: "Add to cart" });
});

When("I change the quantity of {string} to {int}", (name, quantity) => {
  app.fill({ role: "spinbutton", name: `Quantity of ${name}` }, String(quantity));
  app.click({ role: "button", name: `Update ${name}` });
});

When("I remove {string} from the cart", (name) => app.click({ role: "button", name: `Remove ${name}` }));

When("I check out with delivery to {string}", (address) => checkOut(address));

When("I check out with no address", () => checkOut(""));

Then("the cart holds {int} item(s)", (count) => app.waitFor({ role: "heading", name: `Your cart (${count})` }));

Then("the goods come to {word}", (amount) => app.waitFor({ testId: "goods" }, { text: amount }));

Then("my order is confirmed", () => app.waitFor({ role: "status" }, { text: "Your order is confirmed" }));

// The order's page has loaded by now, so a wrong amount need not be waited out.
Then("I am charged {word}", (amount) => app.waitFor({ testId: "charged" }, { text: amount, timeout: 2000 }));
