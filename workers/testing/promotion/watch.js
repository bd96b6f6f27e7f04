// Notes, step by step, what a script types and keeps secret.
const watched = app;
const notes = [];
let step = "";
const noting =
  (call, describe, name = call) =>
  (...args) => {
    notes.push({ step, call, ...describe(...args) });
    return watched[name](...args);
  };
// A ready-made step looks for its author's words under every role that a field can have.
const plainly = (_, part) => {
  if (part instanceof RegExp) return part.words ?? String(part);
  return part?.name?.words ? { ...part, role: undefined } : part;
};
const written = (value) => (typeof value === "string" ? value : JSON.stringify(value, plainly));
const entered = (selector, value) => ({ target: written(selector), value: written(value) });

globalThis.app = Object.freeze({
  ...watched,
  step: (name) => watched.step((step = String(name))),
  fill: noting("fill", entered),
  type: noting("type", entered),
  select: noting("select", entered),
  oneTimeCode: noting("secret", (name) => ({ value: written(name) }), "oneTimeCode"),
  secret: noting("secret", (name) => ({ value: written(name) })),
});
globalThis.__notes = () => notes;
