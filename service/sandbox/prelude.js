// What every sandbox starts with: calls to the parent, and the outcome of the last thing it ran.
Error.stackTraceLimit = 40;

// Promises that have failed with no handler so far. The engine calls these two, which must stay globals.
const __unhandled = new Map();
function __rejected(promise, reason) {
  __unhandled.set(promise, reason);
}
function __handled(promise) {
  __unhandled.delete(promise);
}

const { __host, __settle, __outcome } = ((parent, { parse, stringify }) => {
  const encode = (message) =>
    stringify(message, (_, value) =>
      value instanceof RegExp ? { source: value.source, flags: value.flags, words: value.words } : value,
    );
  let outcome = () => null;

  return {
    __host(call, ...args) {
      const reply = parse(parent(encode({ call, args, stack: new Error().stack })));
      if ("error" in reply) throw new Error(reply.error);
      return reply.value;
    },
    __settle(work) {
      __unhandled.clear();
      const result = work();
      outcome = () => {
        throw new Error("this promise never settles; the script API is synchronous");
      };
      Promise.resolve(result).then(
        (value) => (outcome = () => value),
        (error) => (outcome = () => { throw error; }),
      );
    },
    __outcome() {
      const read = outcome;
      outcome = () => null;
      const lost = [...__unhandled.values()];
      __unhandled.clear();
      const value = read() ?? null;
      if (lost.length) throw lost[0];
      return encode({ value });
    },
  };
})(__parent, JSON);
delete globalThis.__parent;

// Runs a text with declarations of its own. If it ends on a promise, that one must settle.
function __evaluate() {
  return Promise.resolve(eval("\n".repeat(arguments[0]) + arguments[1])).then(() => null);
}
