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
  // Only these answer null, which `eventually` and `soft` take for a failure. A call without an answer gives undefined.
  const nothing = (name) => (["find", "value", "attribute"].includes(name) ? null : undefined);
  const app = Object.fromEntries(calls.map((name) => [name, (...args) => __host(name, ...args) ?? nothing(name)]));

  app.runId = runId;
  app.step = (name) => void __host("step", String(name));
  app.screenshot = (label = "screenshot") => void __host("screenshot", String(label));
  app.assert = (condition, message = "an assertion failed") => {
    if (typeof condition === "function" || condition instanceof Promise) {
      throw new TypeError("app.assert takes a value; a function or a promise would always pass");
    }
    __host("assert", Boolean(condition), show(message));
  };

  const responses = new WeakSet();
  const parsed = (response) => {
    response.ok = response.status >= 200 && response.status < 300;
    try {
      response.json = JSON.parse(response.text);
    } catch {
      response.json = null;
    }
    responses.add(response);
    return response;
  };
  app.request = (...args) => parsed(__host("request", ...args));
  // A probe of the proof leaves an action out, and then there is no file.
  app.download = (...args) => __host("download", ...args) ?? { name: "", size: 0, text: "", base64: "" };

  const needFunction = (body, call) => {
    if (typeof body !== "function" || body.constructor.name === "AsyncFunction") {
      throw new TypeError(`app.${call} takes a function that is not async, such as () => app.waitFor("h1")`);
    }
  };

  const { watchResponse, awaitResponse } = app;
  delete app.watchResponse;
  delete app.awaitResponse;
  app.waitForResponse = (wanted, action, options) => {
    needFunction(action, "waitForResponse");
    const watch = watchResponse(typeof wanted === "string" || wanted instanceof RegExp ? { url: wanted } : wanted);
    action();
    return parsed(awaitResponse(watch, options));
  };

  const leniently = (kind, body, options) => {
    needFunction(body, kind);
    __host("open", { ...options, kind });
    for (;;) {
      let value, error;
      let threw = false;
      try {
        value = body();
      } catch (thrown) {
        [threw, error] = [true, thrown];
      }
      const isTruthy = responses.has(value) ? value.ok : Boolean(value) && !(value instanceof Promise);
      const next = __host("close", { threw, isFalse: value === false || value === null, isTruthy });
      if (next === "rethrow") throw error;
      if (next !== "again") return { held: next === "return", value };
    }
  };
  app.eventually = (body, options) => leniently("eventually", body, options).value;
  app.soft = (body) => leniently("soft", body).held;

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
