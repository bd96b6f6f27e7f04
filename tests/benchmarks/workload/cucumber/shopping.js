// The steps of shopping.feature for cucumber-js, with Playwright and one page for all scenarios.
const { AfterAll, BeforeAll, Then, When, setDefaultTimeout } = require("@cucumber/cucumber");
const { chromium } = require("playwright-core");

let browser, page;
const find = (role, name) => page.getByRole(role, { name, exact: true });

setDefaultTimeout(60_000);
BeforeAll(async () => {
  browser = await chromium.launch({ executablePath: process.env.BROWSER });
  page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(process.env.SHOP_URL);
});
AfterAll(() => browser.close());

When("I follow {string}", (name) => find("link", name).click());
When("I press {string}", (name) => find("button", name).click());
When("I give {string} as my {string}", (value, name) => find("textbox", name).fill(value));
Then("I see {string}", (name) => find("heading", name).waitFor());
