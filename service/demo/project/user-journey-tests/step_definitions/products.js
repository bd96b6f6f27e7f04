function editProduct(name, fields) {
  app.navigate("/admin/products");
  app.click({ role: "link", name: `Edit ${name}` });
  submit(fields, "Save");
}

Given("the shop does not sell {string}", (name) => {
  api("DELETE", `products/${encodeURIComponent(name)}`);
});

When("I add this product:", (table) => {
  const [product] = table.hashes();
  app.navigate("/admin/products");
  app.click({ role: "link", name: "Add a product" });
  app.select({ role: "combobox", name: "Category" }, product.category);
  submit({ Name: product.name, Price: product.price, Stock: product.stock }, "Add product");
});

When("I change the price of {string} to {word}", (name, price) => editProduct(name, { Price: price }));

When("I set the stock of {string} to {int}", (name, stock) => editProduct(name, { Stock: stock }));
