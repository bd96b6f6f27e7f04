// Notes, step by step, what a script types, requests and keeps secret.
const watched = app;
const notes = [];
let step = "";
const noting =
  (call, describe) =>
  (...args) => {
    notes.push({ step, call, ...describe(...args) });
    return watched[call](...args);
  };
const written = (value) =>
  typeof value === "string" ? value : JSON.stringify(value, (_, part) => (part instanceof RegExp ? String(part) : part));
const entered = (selector, value) => ({ target: written(selector), value: written(value) });

globalThis.app = Object.freeze({
  ...watched,
  step: (name) => watched.step((step = String(name))),
  fill: noting("fill", entered),
  select: noting("select", entered),
  request: noting("request", (method, url) => ({ target: written(url), value: String(method).toUpperCase() })),
  secret: noting("secret", (name) => ({ value: written(name) })),
});
globalThis.__notes = () => notes;
