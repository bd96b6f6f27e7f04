// The `wayline=` part of a selector, and the choice among what a selector matches.

// The elements that a call has chosen, for the calls that follow it.
const held = {};

const andDescendants = (root) => [...(isElement(root) ? [root] : []), ...descendants(root)];

function smallestWithText(root, pattern) {
  const reader = new Reader();
  const fits = textTest(pattern);
  const all = andDescendants(root);
  const holders = new Set(all.filter((element) => [...new Set(reader.readings(element))].some(fits)));
  const counts = (child) => holders.has(child) && !isClear(child);
  const smallest = [...holders].filter((element) => !childrenOf(element).some(counts));
  return [...new Set(smallest.map((element) => closest(element, ":not(slot)")))];
}

function labelled(root, pattern, css = "*") {
  const reader = new Reader({ label: true });
  const fits = textTest(pattern, { whole: true });
  return andDescendants(root).filter((element) => {
    if (!element.matches(css)) return false;
    const named = referenced(element, "aria-labelledby");
    const own = !named.length && element.ariaLabel?.trim();
    if (own) return fits(own);
    // A custom element that takes part in forms does not tell its labels.
    const custom = element.localName.includes("-") && !named.length;
    const around = custom ? [...element.getRootNode().querySelectorAll("label")] : [];
    const labels = named.length ? named : (element.labels ?? around.filter((label) => label.control === element));
    const texts = [...labels].map((label) => [...reader.readings(label), label.textContent]);
    return texts.flat().some(fits) || (texts.length > 1 && fits(texts.map(([text]) => text).join(" ")));
  });
}

const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]";
const DIALOG = `dialog, ${withRole("dialog", "alertdialog")}`;
const SECTION = `section, article, aside, nav, form, fieldset, details, dialog, table,
  ${withRole("region", "group", "radiogroup", "dialog", "alertdialog", "tabpanel", "form", "navigation")}`;

// What a heading heads: its card or sectioning element, or else what follows it up to the next heading of its rank.
// The first heading of a dialog heads all of it.
function headedBy(heading, root) {
  const dialog = lineage(heading).find((it) => it.matches(DIALOG));
  if (dialog && descendants(dialog).find((it) => it.matches(HEADING) && isSeen(it)) === heading) return [dialog];
  const rank = (it) => Number(it.ariaLevel ?? it.localName.match(/^h(\d)$/)?.[1] ?? 2);
  const isRival = (it) => it !== heading && it.matches(HEADING) && rank(it) <= rank(heading) && isSeen(it);
  const holdsRival = (it) => [it, ...descendants(it)].some(isRival);
  let top = heading;
  for (const parent of lineage(heading).slice(1)) {
    if (parent.matches("main, body") || holdsRival(parent)) break;
    top = parent;
    if (top === root || top.matches(SECTION)) return [top];
  }
  const parts = [top];
  for (let next = top.nextElementSibling; next && !holdsRival(next); next = next.nextElementSibling) parts.push(next);
  return parts;
}

function sectionsTitled(root, pattern) {
  const reader = new Reader();
  const fits = textTest(pattern, { whole: true });
  const says = (element) => reader.readings(element).some(fits);
  const all = andDescendants(root);
  const found = all.flatMap((element) => {
    if (element.matches(HEADING) && says(element) && isSeen(element)) return headedBy(element, root);
    if (element.matches("legend, summary, caption") && says(element)) return [element.parentElement];
    const isLabelled = () => fits(element.ariaLabel ?? "") || referenced(element, "aria-labelledby").some(says);
    return element.matches(SECTION) && isLabelled() ? [element] : [];
  });
  return [...new Set(found)];
}

// The options that the held drop-down shows. One that names no list of its own may have opened any.
function shownOptions() {
  const box = held.dropDown;
  const lists = box.matches("[role=listbox]") ? [box] : ["aria-controls", "aria-owns"].flatMap((it) => referenced(box, it));
  const optionsIn = (root) => descendants(root).filter((it) => it.matches("[role=option]") && isSeen(it));
  return lists.length ? [...new Set(lists.flatMap(optionsIn))] : optionsIn(document);
}

function optionsNamed(choice) {
  const options = shownOptions();
  const fits = textTest(choice, { whole: true });
  const reader = new Reader();
  const byLabel = options.filter((option) => [option.ariaLabel ?? "", ...reader.readings(option)].some(fits));
  const byValue = options.filter((it) => [it.getAttribute("value"), it.getAttribute("data-value")].includes(choice));
  return byLabel.length ? byLabel : byValue;
}

const PARTS = {
  text: smallestWithText,
  label: labelled,
  hasText: (root, pattern) => (new Reader().readings(root).some(textTest(pattern)) ? [root] : []),
  seen: (root) => (isSeen(root) ? [root] : []),
  itself: (root) => [root],
  section: sectionsTitled,
  // A section may be a row of siblings, each of which is itself inside it.
  inside: (root, itselfToo) => (itselfToo ? andDescendants(root) : descendants(root)),
  // A box that is not drawn has no role, but a person ticks it by its label.
  undrawn: (root, { name, css }) => labelled(root, name, css).filter((box) => !takesRoom(box)),
  held: (_, name) => (held[name]?.isConnected ? [held[name]] : []),
  concealed: () => [...concealed.keys()].filter((element) => element.isConnected),
  option: (_, choice) => optionsNamed(choice),
};

function queryAll(root, body) {
  const [[part, argument]] = Object.entries(JSON.parse(body));
  return PARTS[part](root, argument);
}

function inDrawingOrder(elements) {
  const wanted = new Set(elements);
  return elements.length < 2 ? elements : descendants(document).filter((element) => wanted.has(element));
}

// Narrows a selector's matches for a purpose:
//   "see" keeps what a person sees;
//   "read" also a transparent field, whose state and value can be read;
//   "act" falls back on whatever is transparent, which may show once the mouse is on it;
//   "upload" also a file input, however it is hidden.
function narrow(matches, { purpose, nth }) {
  const isUsableField = (element) => element.matches(FIELD) && takesRoom(element);
  const isFileInput = (element) => purpose === "upload" && element.matches("input[type=file]");
  let kept = matches.filter((element) => isSeen(element) || isFileInput(element));
  if (!kept.length && purpose !== "see") {
    // A field in a panel that has faded out is as gone as the panel.
    const usable = (element) => isUsableField(element) && !isTransparent(lineage(element)[2] ?? element);
    kept = matches.filter(purpose === "read" ? usable : takesRoom);
  }
  if (nth === null) return kept;
  const one = inDrawingOrder(kept).at(nth);
  return one ? [one] : [];
}

// Of several matches, those that no dialog stands in front of.
function inFront(elements) {
  if (elements.length < 2) return elements;
  const barrierTo = barriers();
  const usable = elements.filter((element) => barrierTo(element) !== "inert");
  const free = usable.filter((element) => !barrierTo(element));
  return [free, usable, elements].find((some) => some.length);
}
