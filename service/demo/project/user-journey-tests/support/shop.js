// What the step definitions share. A `Given` changes only what is not so already,
// so a scenario runs the same alone, inside a journey, and again with no reset.

const CUSTOMER = { email: "buyer@shop.test", password: "demo-password" };
const MANAGER = { email: "manager@shop.test", password: "demo-password" };
const PLENTY = 20;

function api(method, path, json) {
  const response = app.request(method, `/api/${path}`, json ? { json } : {});
  app.assert(response.status === 200, `${method} /api/${path} answered ${response.status}: ${response.text}`);
  return response.json;
}

function changeProduct(name, fields) {
  api("PUT", `products/${encodeURIComponent(name)}`, fields);
}

function keepInStock(name, quantity) {
  const product = api("GET", "products").find((product) => product.name === name);
  app.assert(product !== undefined, `the shop does not sell ${name}`);
  if (product.stock < quantity) changeProduct(name, { stock: quantity + PLENTY });
}

function openProduct(name) {
  app.navigate("/");
  app.click({ role: "link", name });
}

function submit(fields, button) {
  for (const [label, value] of Object.entries(fields)) app.fill({ label }, String(value));
  app.click({ role: "button", name: button });
}
