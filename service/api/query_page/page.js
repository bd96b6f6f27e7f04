// Whatever the service says is put into the page as text, never as markup.

const MOST_FOUND = 100;
const MOST_REPLIES = 100;
const INTROSPECTION = `
  { __schema { types {
    name description
    fields { name description type { ...Type } args { name defaultValue type { ...Type } } }
    inputFields { name description defaultValue type { ...Type } }
    enumValues { name description }
  } } }
  fragment Type on __Type { kind name ofType { kind name ofType { kind name ofType { kind name
    ofType { kind name ofType { kind name } } } } } }`;

const byId = (id) => document.getElementById(id);
let types = [];
let whyNoSchema = "Give a token to see the schema. `wayline token create` issues one.";
let stopRunning = () => {};

function credentials() {
  const headers = { Authorization: `Bearer ${byId("token").value.trim()}` };
  const project = byId("project").value.trim();
  return project ? { ...headers, "X-Wayline-Project": project } : headers;
}

async function post(request, signal) {
  const headers = { ...credentials(), "Content-Type": "application/json" };
  const response = await fetch(location.pathname, { method: "POST", headers, body: JSON.stringify(request), signal });
  if (!response.headers.get("Content-Type")?.includes("json")) {
    throw new Error(`HTTP ${response.status}: ${await response.text()}`);
  }
  return response.json();
}

// Running an operation

function showState(text, { isRunning = false } = {}) {
  byId("state").textContent = text;
  byId("stop").hidden = !isRunning;
}

function readVariables() {
  try {
    return JSON.parse(byId("variables").value.trim() || "{}");
  } catch (error) {
    throw new Error(`the variables are not JSON: ${error.message}`);
  }
}

async function ask(request) {
  const controller = new AbortController();
  stopRunning = () => controller.abort();
  showState("Running…", { isRunning: true });
  const reply = await post(request, controller.signal);
  byId("result").textContent = JSON.stringify(reply, null, 2);
  showState(reply.errors ? "The reply has errors." : "Done.");
}

function subscribe(request) {
  const socket = new WebSocket(location.origin.replace(/^http/, "ws") + location.pathname, "graphql-transport-ws");
  const send = (message) => socket.send(JSON.stringify(message));
  stopRunning = () => {
    socket.onmessage = socket.onclose = null;
    socket.close();
  };
  socket.onopen = () => send({ type: "connection_init", payload: credentials() });
  socket.onclose = ({ code, reason }) => showState(`The connection closed: ${reason || code}.`);
  socket.onmessage = ({ data }) => {
    const { type, payload } = JSON.parse(data);
    if (type === "connection_ack") {
      send({ id: "1", type: "subscribe", payload: request });
      showState("Listening; the newest reply is on top.", { isRunning: true });
    }
    if (type === "next" || type === "error") {
      byId("result").prepend(`${JSON.stringify(payload, null, 2)}\n\n`);
      byId("result").childNodes[MOST_REPLIES]?.remove();
    }
    if (type === "complete" || type === "error") {
      stopRunning();
      showState("The subscription has ended.");
    }
  };
}

async function run() {
  stopRunning();
  byId("result").textContent = "";
  try {
    const request = { query: byId("query").value, variables: readVariables() };
    const isSubscription = /(^|})\s*subscription\s*\w*\s*[({]/.test(request.query.replace(/#.*/g, ""));
    await (isSubscription ? subscribe(request) : ask(request));
  } catch (error) {
    if (error.name !== "AbortError") showState(`No result: ${error.message}`);
  }
}

function stop() {
  stopRunning();
  showState("Stopped.");
}

// Browsing the schema

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function link(typeName) {
  return Object.assign(element("a", typeName), { href: `#${typeName}` });
}

function spelled(type) {
  if (type.kind === "NON_NULL") return [...spelled(type.ofType), "!"];
  if (type.kind === "LIST") return ["[", ...spelled(type.ofType), "]"];
  return [link(type.name)];
}

function signature({ name, args = [], type, defaultValue }) {
  const parts = [name];
  if (args.length) {
    const listed = args.flatMap((argument) => [", ", ...signature(argument)]);
    parts.push("(", ...listed.slice(1), ")");
  }
  if (type) parts.push(": ", ...spelled(type));
  if (defaultValue) parts.push(` = ${defaultValue}`);
  return parts;
}

function entry(title, description) {
  return [element("dt", ...title), element("dd", description ?? "")];
}

function membersOf(type) {
  const members = type.fields ?? type.inputFields ?? type.enumValues ?? [];
  return members.toSorted((one, other) => one.name.localeCompare(other.name));
}

function searchResults(text) {
  const matches = ({ name }) => name.toLowerCase().includes(text.toLowerCase());
  const found = types.filter(matches).map((type) => entry([link(type.name)], type.description));
  for (const type of types) {
    for (const member of membersOf(type).filter(matches)) {
      found.push(entry([link(type.name), ".", ...signature(member)], member.description));
    }
  }
  const count = found.length > MOST_FOUND ? `The first ${MOST_FOUND} of ${found.length}` : `${found.length} found`;
  return [count, element("dl", ...found.slice(0, MOST_FOUND).flat())];
}

function typePage(name) {
  const type = types.find((candidate) => candidate.name === name);
  if (!type) return [`There is no type ${name}.`];
  const entries = membersOf(type).flatMap((member) => entry(signature(member), member.description));
  return [element("h2", type.name), type.description ?? "", element("dl", ...entries)];
}

function schemaPane() {
  if (!types.length) return [whyNoSchema];
  const wanted = byId("search").value.trim();
  return wanted ? searchResults(wanted) : typePage(location.hash.slice(1) || "Query");
}

function showSchema() {
  byId("schema").replaceChildren(...schemaPane());
  byId("schema").scrollTop = 0;
}

async function loadSchema() {
  if (types.length) return;
  try {
    const { data, errors } = await post({ query: INTROSPECTION });
    if (errors) throw new Error(errors[0].message);
    types = data.__schema.types.filter((type) => !type.name.startsWith("__"));
  } catch (error) {
    whyNoSchema = `No schema: ${error.message}`;
  }
  showSchema();
}

function openType(event) {
  if (!event.target.matches("a")) return;
  event.preventDefault();
  history.pushState(null, "", event.target.hash);
  byId("search").value = "";
  showSchema();
}

byId("run").onclick = run;
byId("stop").onclick = stop;
byId("token").oninput = byId("project").oninput = loadSchema;
byId("search").oninput = window.onpopstate = showSchema;
document.onclick = openType;
document.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
};
showSchema();
