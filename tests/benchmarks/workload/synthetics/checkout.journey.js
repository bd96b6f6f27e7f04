// The flow of checkout.toml for @elastic/synthetics.
const { journey, step } = require("@elastic/synthetics");

for (let run = 1; run <= process.env.RUNS; run++) {
  journey(`checkout ${run}`, ({ page }) => {
    const find = (role, name) => page.getByRole(role, { name, exact: true });
    step("home", async () => {
      await page.goto(process.env.SHOP_URL);
      await find("heading", "Shop").waitFor();
    });
    step("product", async () => {
      await find("link", "Widget 3").click();
      await find("heading", "Widget 3").waitFor();
      await find("button", "Add to cart").click();
      await find("heading", "Added").waitFor();
    });
    step("cart", async () => {
      await find("link", "Cart").click();
      await find("heading", "Your cart (1)").waitFor();
    });
    step("checkout", async () => {
      await find("button", "Checkout").click();
      await find("textbox", "Name").fill("Test Buyer");
      await find("textbox", "Email").fill("buyer@shop.test");
    });
    step("order", async () => {
      await find("button", "Place order").click();
      await find("heading", "Thank you").waitFor();
    });
  });
}
