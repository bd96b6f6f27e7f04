// Step definitions and hooks. Matching happens here, so that a runaway pattern is killed like any other script.
globalThis.world = {};

class DataTable {
  #cells;
  constructor(cells) {
    this.#cells = cells;
  }
  raw() {
    return this.#cells.map((row) => [...row]);
  }
  rows() {
    return this.raw().slice(1);
  }
  hashes() {
    return this.rows().map((row) => Object.fromEntries(row.map((cell, index) => [this.#cells[0][index], cell])));
  }
  rowsHash() {
    if (this.#cells[0].length !== 2) throw new TypeError("rowsHash needs a table of two columns");
    return Object.fromEntries(this.#cells);
  }
  transpose() {
    return new DataTable(this.#cells[0].map((_, index) => this.#cells.map((row) => row[index])));
  }
}

const __glue = (() => {
  const steps = [];
  const hooks = [];
  const types = new Map();

  const needFunction = (body, what) => {
    if (typeof body !== "function") throw new TypeError(`${what} needs a function as its last argument`);
    return body;
  };
  const defineStep = (pattern, ...rest) => {
    if (typeof pattern !== "string" && !(pattern instanceof RegExp)) {
      throw new TypeError("a step definition starts with a Cucumber expression or a RegExp");
    }
    steps.push({ pattern, body: needFunction(rest.at(-1), "a step definition"), stack: new Error().stack });
  };
  Object.assign(globalThis, { Given: defineStep, When: defineStep, Then: defineStep });

  for (const keyword of ["Before", "After", "BeforeAll", "AfterAll"]) {
    globalThis[keyword] = (...args) => {
      const body = needFunction(args.pop(), keyword);
      const { tags = "", name = "" } = typeof args[0] === "string" ? { tags: args[0] } : (args[0] ?? {});
      hooks.push({ keyword, tags, name, body, stack: new Error().stack });
    };
  }

  globalThis.defineParameterType = ({ name, regexp, transformer = (text) => text }) => {
    if (typeof name !== "string" || !regexp) throw new TypeError("a parameter type needs a name and a regexp");
    if (types.has(name)) throw new TypeError(`there is already a parameter type {${name}}`);
    const patterns = [regexp].flat().map((pattern) => new RegExp(pattern));
    const source = patterns.map((pattern) => `(?:${pattern.source})`).join("|");
    const flags = patterns.some((pattern) => pattern.unicode) ? "u" : "";
    types.set(name, { source, flags, transformer, groups: new RegExp(`${source}|`, flags).exec("").length - 1 });
  };
  for (const name of ["int", "byte", "short", "long"]) defineParameterType({ name, regexp: /-?\d+/, transformer: Number });
  for (const name of ["float", "double"]) {
    defineParameterType({ name, regexp: /[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:E[-+]?\d+)?/, transformer: Number });
  }
  defineParameterType({ name: "biginteger", regexp: /-?\d+/, transformer: BigInt });
  defineParameterType({ name: "bigdecimal", regexp: types.get("float").source });
  defineParameterType({ name: "word", regexp: /\S+/ });
  defineParameterType({ name: "", regexp: /.*/ });
  defineParameterType({
    name: "string",
    regexp: [/"((?:[^"\\]|\\.)*)"/, /'((?:[^'\\]|\\.)*)'/],
    transformer: (double, single) => (double ?? single).replace(/\\(["'])/g, "$1"),
  });

  const captures = (step, text) => {
    const groups = step.regexp.exec(text).slice(1);
    if (!step.types) return groups;
    return step.types.map((type) => {
      const [whole, ...inner] = groups.splice(0, type.groups + 1);
      return type.transformer.apply(world, inner.length ? inner : [whole]);
    });
  };
  const pending = async (result) => (await result) === "pending";

  return {
    describe: () => ({
      steps: steps.map(({ pattern, stack, body }) => ({ pattern, stack, body: String(body) })),
      hooks: hooks.map(({ keyword, tags, name, stack }) => ({ keyword, tags, name, stack })),
      types: [...types.keys()],
    }),
    // An outline is a Cucumber expression as pieces of a regular expression, with a parameter between each two.
    compile(outlines) {
      steps.forEach((step, index) => {
        if (!outlines[index]) {
          step.regexp = new RegExp(step.pattern.source, step.pattern.flags.replace(/[gy]/g, ""));
          return;
        }
        const { pieces, names } = outlines[index];
        step.types = names.map((name) => types.get(name));
        const source = String.raw({ raw: pieces }, ...step.types.map((type) => `(${type.source})`));
        step.regexp = new RegExp(source, step.types.some((type) => type.flags) ? "u" : "");
      });
    },
    match: (texts) => texts.map((text) => steps.flatMap((step, index) => (step.regexp.test(text) ? [index] : []))),
    step(index, text, extras) {
      const last = extras.map((extra) => (typeof extra === "string" ? extra : new DataTable(extra)));
      return pending(steps[index].body.call(world, ...captures(steps[index], text), ...last));
    },
    hook: (index, scenario) => pending(hooks[index].body.call(world, scenario)),
    forget() {
      globalThis.world = {};
    },
  };
})();
