// The script's side of api.d.ts. The parent does the work, and keeps the bounds and the verdict.
function __install(calls, runId) {
  const show = (value) => {
    if (typeof value !== "object" || value === null || value instanceof Error || value instanceof RegExp) {
      return String(value);
    }
    try {
      return JSON.stringify(value);
    } catch {
      return String(value);
    }
  };
  const app = Object.fromEntries(calls.map((name) => [name, (...args) => __host(name, ...args)]));

  app.runId = runId;
  app.step = (name) => void __host("step", String(name));
  app.screenshot = (label = "screenshot") => void __host("screenshot", String(label));
  app.assert = (condition, message = "an assertion failed") => {
    if (typeof condition === "function" || condition instanceof Promise) {
      throw new TypeError("app.assert takes a value; a function or a promise would always pass");
    }
    __host("assert", Boolean(condition), show(message));
  };
  app.request = (...args) => {
    const response = __host("request", ...args);
    response.ok = response.status >= 200 && response.status < 300;
    try {
      response.json = JSON.parse(response.text);
    } catch {
      response.json = null;
    }
    return response;
  };

  // QuickJS would say only "not a function".
  const missing = new Proxy({}, {
    get(plain, name) {
      if (typeof name === "symbol" || name in plain || name === "then" || name === "toJSON") return plain[name];
      throw new TypeError(`there is no app.${name}; there are ${Object.keys(app).sort().join(", ")}`);
    },
  });
  globalThis.app = Object.freeze(Object.setPrototypeOf(app, missing));
  globalThis.print = (...values) => void __host("print", values.map(show).join(" "));
  globalThis.console = { log: print, info: print, warn: print, error: print, debug: print };
}
