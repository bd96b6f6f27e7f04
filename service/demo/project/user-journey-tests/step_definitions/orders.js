function placeOrder(product, quantity) {
  return api("POST", "orders", { email: CUSTOMER.email, product, quantity });
}

// In a journey, this is the order that an earlier scenario placed.
function haveOpenOrder(product) {
  const newest = api("GET", "orders").find((order) => order.email === CUSTOMER.email);
  if (newest?.status === "Paid" && product in newest.items) {
    world.order = newest.number;
  } else {
    keepInStock(product, 1);
    world.order = placeOrder(product, 1).number;
  }
  app.navigate("/");
}

function openOrderHistory() {
  app.click({ role: "link", name: "My orders" });
}

function openOrder() {
  openOrderHistory();
  app.click({ role: "link", name: `Order ${world.order}` });
}

Given("I have ordered {string}", (product) => haveOpenOrder(product));

Given("a customer has ordered {string}", (product) => haveOpenOrder(product));

Given("the order has shipped", () => {
  api("POST", `orders/${world.order}/ship`);
});

When("a customer orders {int} {string}", (quantity, product) => {
  placeOrder(product, quantity);
});

When("I open my order history", () => openOrderHistory());

When("I open the order", () => openOrder());

When("I cancel the order", () => {
  openOrder();
  app.click({ role: "button", name: "Cancel order" });
});

When("I ship the order", () => {
  app.click({ role: "link", name: "Manage orders" });
  app.click({ role: "button", name: `Ship order ${world.order}` });
});

Then("the order is listed as {string}", (status) => {
  app.waitFor({ role: "row", hasText: `Order ${world.order}` }, { text: status });
});

Then("I am told that it is too late to cancel", () => {
  app.waitFor({ text: "can no longer be cancelled" });
  app.waitFor({ role: "button", name: "Cancel order" }, { count: 0 });
});
