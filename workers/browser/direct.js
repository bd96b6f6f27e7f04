// Runs in an isolated world of the main frame, after Playwright's own page script, which decides what a selector
// matches and whether an element is ready. A null answer means that nothing was done.
let engine, interceptor;

function matches(selector) {
  interceptor?.stop?.(); // A click that ran out of time must not swallow later ones.
  engine ??= new (module.exports.InjectedScript())(globalThis, {
    sdkLanguage: "javascript",
    testIdAttributeName: "data-testid",
    stableRafCount: 1,
    browserName: "chromium",
    isUtilityWorld: true,
    customEngines: [],
  });
  return engine.querySelectorAll(engine.parseSelector(selector), document);
}

async function ready(selector, state) {
  const [element, another] = matches(selector);
  if (!element || another || document.readyState !== "complete") return null;
  return (await engine.checkElementStates(element, ["visible", "enabled", state, "non-inert"], true)) ? null : element;
}

function middleInView(element) {
  for (const box of element.getClientRects()) {
    const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
    const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
    if (right - left >= 1 && bottom - top >= 1) return { x: (left + right) / 2, y: (top + bottom) / 2 };
  }
  return null;
}

globalThis.__wayline = {
  count: (selector) => matches(selector).length,

  // From here until `missed`, a click that would land on another element is swallowed.
  async aim(selector) {
    const element = await ready(selector, "stable");
    element?.scrollIntoViewIfNeeded();
    const point = element && middleInView(element);
    interceptor = point && engine.setupHitTargetInterceptor(element, "mouse", point, false);
    return interceptor?.stop ? point : null;
  },

  missed: () => Boolean(interceptor?.stop) && interceptor.stop() !== "done",

  async fill(selector, value) {
    const field = await ready(selector, "editable");
    // The caller checks the form of a date or a time.
    return field && !/date|time|month|week/.test(field.type) ? engine.fill(field, value) : null;
  },
};
