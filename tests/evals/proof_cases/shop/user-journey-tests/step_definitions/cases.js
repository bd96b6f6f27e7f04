When("I order {int} {string} through the API", (quantity, product) => {
  world.answer = api("POST", "orders", { email: CUSTOMER.email, product, quantity });
});

Then("the answer says that the order is paid", () => {
  app.waitFor({ role: "link", name: "Cart" });
  app.assert(world.answer?.status === "Paid");
});
