// What a person sees: the page as it is drawn, through shadow roots and slots.
const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
const plain = (text) => text.replace(/[\u200b\u00ad]/g, "").replace(/\s+/g, " ").trim();
const folded = (text) => plain(text).toUpperCase().toLowerCase();

function childrenOf(node) {
  const slotted = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
  return slotted.length ? slotted : [...(node.shadowRoot ?? node).childNodes];
}

// The element and its ancestors, nearest first.
function lineage(element) {
  const found = [];
  for (let at = element; at; at = at.assignedSlot ?? at.parentElement ?? at.parentNode?.host) found.push(at);
  return found;
}

function descendants(node, found = []) {
  for (const child of childrenOf(node)) {
    if (!isElement(child)) continue;
    found.push(child);
    descendants(child, found);
  }
  return found;
}

const closest = (element, css) => lineage(element).find((at) => at.matches(css));

function boxesOf(node) {
  if (isElement(node)) {
    const boxless = getComputedStyle(node).display === "contents";
    return boxless ? childrenOf(node).flatMap(boxesOf) : [...node.getClientRects()];
  }
  const range = document.createRange();
  range.selectNodeContents(node);
  return [...range.getClientRects()];
}

const hasArea = (box) => box.width > 0 && box.height > 0;

function takesRoom(element) {
  if (element === document.documentElement) return true;
  const style = getComputedStyle(element);
  if (style.display === "contents") {
    return childrenOf(element).some((child) => (isElement(child) ? takesRoom(child) : boxesOf(child).some(hasArea)));
  }
  return element.checkVisibility() && style.visibility === "visible" && hasArea(element.getBoundingClientRect());
}

// A message that has just begun to fade in must not pass for absent.
function isFadingIn(element) {
  return element.getAnimations().some(({ playState, effect }) => {
    const { localTime, delay } = effect.getComputedTiming();
    return playState === "running" && localTime >= delay && effect.getKeyframes().some((frame) => frame.opacity > 0);
  });
}

function isClear(element, style = getComputedStyle(element)) {
  const clear = style.opacity === "0" || style.filter.includes("opacity(0)");
  return clear && style.display !== "contents" && !isFadingIn(element);
}

const isTransparent = (element) => lineage(element).some((at) => isClear(at));

// Pages make these controls transparent, and draw their own picture in their place.
const REDRAWN = "select, input:is([type=checkbox], [type=radio], [type=file], [type=range])";
const TICKABLE = "input:is([type=checkbox], [type=radio])";

function isSeen(element) {
  const drawn = element.matches(REDRAWN) ? lineage(element)[1] : element;
  if (takesRoom(element) && !isTransparent(drawn)) return true;
  return element.matches(TICKABLE) && [...element.labels].some(isSeen);
}

function hasInk(element, style) {
  if (!/^rgba\(.*, 0\)$|\/ 0\)$/.test(style.webkitTextFillColor)) return true;
  const outlined = style.textShadow !== "none" || style.webkitTextStrokeWidth !== "0px";
  return outlined || lineage(element).some((at) => getComputedStyle(at).backgroundClip.includes("text"));
}

// The text that a style sheet puts before or after an element.
function generatedText(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  if (style.content === "none" || style.display === "none" || style.visibility !== "visible") return "";
  const tokens = style.content.match(/url\("(?:[^"\\]|\\.)*"\)|"(?:[^"\\]|\\.)*"|\//g) ?? [];
  const strings = tokens.slice(tokens.indexOf("/") + 1).filter((token) => token.startsWith('"'));
  const unescape = (_, hex, other) => other ?? String.fromCodePoint(parseInt(hex, 16));
  const text = strings.map((token) => token.slice(1, -1).replace(/\\(?:([\da-f]{1,6}) ?|(.))/g, unescape)).join("");
  return style.display === "inline" ? text : ` ${text} `;
}

// A person may copy a text with or without a style sheet's marks, and with or without a space between boxes that
// stand side by side. So each element has several readings. The last one is a snapshot's.
const READINGS = [
  { generated: false, spaced: true, decoration: true },
  { generated: false, spaced: false, decoration: true },
  { generated: true, spaced: false, decoration: true },
  { generated: true, spaced: true, decoration: false },
];
const NO_TEXT = READINGS.map(() => "");
const NEVER_TEXT = "head, script, style, noscript, template, iframe";

// Reads elements' text, and remembers it for as long as one look at the page lasts.
class Reader {
  #known = new Map();

  // For a label, hidden text counts and the text of the field inside it does not.
  constructor({ label = false } = {}) {
    this.label = label;
  }

  // An element's own transparency, and its ancestors', is the caller's to judge.
  readings(element) {
    if (!this.#known.has(element)) this.#known.set(element, this.#read(element));
    return this.#known.get(element);
  }

  #read(element) {
    const style = getComputedStyle(element);
    if (element.matches(NEVER_TEXT) || (style.display === "none" && !this.label)) return NO_TEXT;
    if (element.matches("input:is([type=submit], [type=button], [type=reset])")) return NO_TEXT.map(() => element.value);
    const inked = this.label || (style.visibility === "visible" && hasInk(element, style));
    let children = style.contentVisibility === "hidden" ? [] : childrenOf(element);
    if (element.matches("details:not([open])")) children = children.filter((child) => child.localName === "summary");
    const parts = children.map((child) => {
      if (isElement(child)) return this.#share(child, style);
      return child.nodeType === Node.TEXT_NODE && inked ? NO_TEXT.map(() => child.data) : NO_TEXT;
    });
    const [before, after] = [generatedText(element, "::before"), generatedText(element, "::after")];
    return READINGS.map(({ generated }, index) => {
      const text = parts.map((part) => part[index]).join("");
      return generated ? before + text + after : text;
    });
  }

  // What a child adds to its parent's text.
  #share(child, parentStyle) {
    const style = getComputedStyle(child);
    if (style.display === "none" || (this.label ? child.matches("select, textarea") : isClear(child, style))) {
      return NO_TEXT;
    }
    const beside = /^(inline|contents|ruby)/.test(style.display) || /flex|grid/.test(parentStyle.display);
    const apart = child.localName === "br" || !(beside || style.float !== "none" || style.position === "absolute");
    return this.readings(child).map((text, index) => {
      const { spaced, decoration } = READINGS[index];
      if (!decoration && child.ariaHidden === "true") return "";
      return apart || (spaced && style.display !== "inline") ? ` ${text} ` : text;
    });
  }
}

// An element's text for a script. The browser's own keeps line breaks, but is blind to shadow roots and transparency.
function shownText(element) {
  const differs = (at) => at.shadowRoot || at instanceof HTMLSlotElement || (at !== element && isClear(at));
  if (element.innerText === undefined || element.matches("input") || [element, ...descendants(element)].some(differs)) {
    return plain(new Reader().readings(element)[element.matches(":has(slot), slot") ? 1 : 0]);
  }
  return element.innerText.trim();
}

// A test of texts. A string is a part of the text in any case, or with `whole` all of it in its case.
function textTest(pattern, { whole = false } = {}) {
  if (typeof pattern !== "string") {
    const expression = new RegExp(pattern.source, pattern.flags.replace(/[gy]/g, ""));
    return (text) => expression.test(plain(text)) || expression.test(text.replace(/[ \t\r\n]+/g, " ").trim());
  }
  const wanted = whole ? plain(pattern) : folded(pattern);
  return (text) => (whole ? plain(text) === wanted : folded(text).includes(wanted));
}

// What a snapshot must leave out, since it is transparent: elements by their box, and texts that are nowhere else.
function transparentParts(root) {
  const all = [root, ...descendants(root)];
  const clear = all.filter((element) => !element.matches(`${REDRAWN}, input, textarea`) && isClear(element));
  if (!clear.length) return { elements: [], texts: [] };
  const reader = new Reader();
  const textOf = (element) => plain(reader.readings(element).at(-1));
  const boxOf = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x, y, width, height].map(Math.round).join();
  };
  const within = clear.flatMap((element) => [element, ...descendants(element)]);
  const unseen = new Set(within.filter((element) => !isSeen(element)));
  const mayBeListed = all.filter((element) => !element.matches(":is(div, span):not([role])"));
  const seen = Map.groupBy(mayBeListed.filter((element) => !unseen.has(element)), boxOf);
  const elements = mayBeListed.filter((element) => unseen.has(element)).flatMap((element) => {
    const [box, text] = [boxOf(element), textOf(element)];
    if (!seen.has(box)) return [{ box, text: null }];
    return seen.get(box).some((twin) => textOf(twin) === text) ? [] : [{ box, text }];
  });
  const pageText = textOf(root);
  const ownTexts = (element) => childrenOf(element).filter((it) => it.nodeType === Node.TEXT_NODE).map((it) => it.data);
  const texts = [...unseen].flatMap((element) => [textOf(element), ...ownTexts(element).map(plain)]);
  return { elements, texts: [...new Set(texts)].filter((text) => !pageText.includes(text)) };
}
