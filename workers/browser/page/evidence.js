// What snapshots and screenshots need to know of a page. The page is never told a secret: it tells what it shows.
const NAMING_ATTRIBUTES = ["href", "alt", "title", "placeholder", "aria-label"];
let owners = [];
const concealed = new Map();

function isTooLarge(root, { elements, characters }) {
  if (root.getElementsByTagName("*").length > elements) return true;
  const all = [root, ...descendants(root)];
  const sizeOf = (element) => {
    const texts = childrenOf(element).map((child) => child.nodeValue);
    const names = NAMING_ATTRIBUTES.map((name) => element.getAttribute(name));
    const value = element.matches("input:not([type=hidden]), textarea") ? element.value : "";
    return [...texts, ...names, value].reduce((size, text) => size + (text?.length ?? 0), 0);
  };
  const readable = all.filter((element) => !element.matches(NEVER_TEXT));
  return all.length > elements || readable.reduce((size, element) => size + sizeOf(element), 0) > characters;
}

// What each password field holds, and whether that is part of the name of an element which does not contain it.
function passwordsIn(root) {
  const labelsAnother = (field) => (at) =>
    (at.localName === "label" && at.control !== field) ||
    (at.id && at.getRootNode().querySelector(`[aria-labelledby~="${CSS.escape(at.id)}"]`));
  const fields = descendants(root).filter((element) => isPassword(element) && element.value);
  return fields.map((field) => ({ value: field.value, namesAnother: lineage(field).some(labelsAnother(field)) }));
}

// Every text that the page may draw, in pieces. Its running text comes first, so that a word which is spread over
// several elements can be put together again. `owners` has the element that draws each piece.
function drawnTexts(root) {
  const [running, apart] = [[], []];
  const generated = (element, pseudo) => {
    const { content } = getComputedStyle(element, pseudo);
    return content === "none" || content === "normal" ? "" : content;
  };
  const visit = (element) => {
    const style = getComputedStyle(element);
    if (element.matches(NEVER_TEXT) || style.display === "none") return;
    const isField = element.matches("input, textarea");
    const own = [
      isField && element.value,
      isField && element.placeholder,
      ...[...((isField && element.files) || [])].map((file) => file.name),
      element.getAttribute("alt"),
      element.matches("option, optgroup") && element.label,
      element.matches("img:not([alt])") && element.title,
      style.display.includes("list-item") && `${style.listStyleType} ${generated(element, "::marker")}`,
      generated(element, "::before"),
      generated(element, "::after"),
    ];
    for (const text of own.filter(Boolean)) apart.push([element, `\0${text}`]);
    for (const child of childrenOf(element)) {
      if (isElement(child)) visit(child);
      else if (child.nodeType === Node.TEXT_NODE) running.push([element, child.data]);
    }
  };
  visit(root);
  const pieces = [...running, ...apart];
  owners = pieces.map(([element]) => element);
  return pieces.map(([, text]) => text);
}

// Makes the owners of some pieces transparent, since text may reach beyond the box that is painted over. An animation
// does so without a change to the document. The answer is how many were not concealed yet.
function concealOwners(places) {
  const before = concealed.size;
  for (const owner of places.map((place) => owners[place])) {
    const hasBox = (at) => getComputedStyle(at).display !== "contents" && !at.matches("defs, defs *, symbol, symbol *");
    const box = closest(owner, "select") ?? lineage(owner).find(hasBox) ?? owner;
    if (!concealed.has(box)) concealed.set(box, box.animate({ opacity: [0, 0] }, { duration: 20000 }));
  }
  return concealed.size - before;
}

function revealOwners() {
  for (const animation of concealed.values()) animation.cancel();
  concealed.clear();
  owners = [];
}
