// Runs the journey as its test does: it stops at the first failure, and After hooks still clean up.
async function __journey({ expressions, beforeAll, scenarios, afterAll }) {
  const outlines = new Map(expressions);
  const unused = { pieces: ["(?!)"], names: [] };
  const outline = ({ pattern }) => (typeof pattern === "string" ? (outlines.get(pattern) ?? unused) : null);
  __glue.compile(__glue.describe().steps.map(outline));

  const failures = [];
  const attempt = async (name, work) => {
    // A result names its last step as the one that failed, so clean-up after a failure has no name.
    if (!failures.length) app.step(name);
    try {
      if (await work()) throw new Error("this definition is still pending");
    } catch (error) {
      failures.push(error);
    }
  };
  const run = async (parts, scenario, { always }) => {
    for (const { name, hook, text, extras = [] } of parts) {
      if (failures.length && !always) return;
      const about = scenario && { name: scenario.name, tags: scenario.tags, status: failures.length ? "failed" : "passed" };
      // The project's own definitions load last, and win over ready-made ones.
      await attempt(name, () =>
        text === undefined ? __glue.hook(hook, about) : __glue.step(__glue.match([text])[0].at(-1), text, extras),
      );
    }
  };

  await run(beforeAll, null, { always: false });
  for (const scenario of scenarios) {
    if (failures.length) break;
    await run(scenario.steps, scenario, { always: false });
    await run(scenario.after, scenario, { always: true });
  }
  await run(afterAll, null, { always: true });
  if (failures.length) throw failures[0];
}
