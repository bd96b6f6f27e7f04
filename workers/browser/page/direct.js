// Runs in an isolated world of the main frame. `module` holds Playwright's page script, and `library` our own.
let engine;

function matches(selector) {
  if (!engine) {
    engine = new (module.exports.InjectedScript())(globalThis, {
      sdkLanguage: "javascript",
      testIdAttributeName: "data-testid",
      browserName: "chromium",
      isUtilityWorld: true,
      customEngines: [],
    });
    engine._engines.set("wayline", library);
  }
  return engine.querySelectorAll(engine.parseSelector(selector), document);
}

globalThis.__wayline = {
  look: (selector, name, ...rest) => library.looks[name](matches(selector), ...rest),
  step: (name, ...rest) => library.steps[name](...rest),
};
