// What every sandbox starts with: calls to the parent, and the outcome of the last thing it ran.
Error.stackTraceLimit = 40;

const { __host, __settle, __outcome } = ((parent, { parse, stringify }) => {
  const encode = (message) =>
    stringify(message, (_, value) => (value instanceof RegExp ? { source: value.source, flags: value.flags } : value));
  let outcome = () => null;

  return {
    __host(call, ...args) {
      const reply = parse(parent(encode({ call, args, stack: new Error().stack })));
      if ("error" in reply) throw new Error(reply.error);
      return reply.value;
    },
    __settle(result) {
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
      return encode({ value: read() ?? null });
    },
  };
})(__parent, JSON);
delete globalThis.__parent;

// Runs a text with declarations of its own. If it ends by calling an async function, that one's error is not lost.
function __evaluate() {
  return Promise.resolve(eval("\n".repeat(arguments[0]) + arguments[1])).then(() => null);
}
