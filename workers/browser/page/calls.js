// What the driver asks of a page. `looks` are given a selector's matches; `steps` work on the element that is held.
const DATE_FORMS = {
  date: "2030-12-31", time: "23:59", "datetime-local": "2030-12-31T23:59", month: "2030-12", week: "2030-W52",
};
const TYPED_INTO = ["email", "number", "password", "search", "tel", "text", "url"];
const SET_AT_ONCE = [...Object.keys(DATE_FORMS), "color", "range"];
let clickGuard;

// A document counts as loaded once its load event has come, or is overdue because of something like a stuck advert.
function hasLoaded(graceMs) {
  if (document.readyState !== "interactive") return document.readyState === "complete";
  const parsed = performance.getEntriesByType("navigation")[0]?.domContentLoadedEventEnd;
  return parsed > 0 && performance.now() - parsed >= graceMs;
}

function fitsExpectation(element, { state, text, value }) {
  if (["enabled", "disabled"].includes(state) && isEnabled(element) !== (state === "enabled")) return false;
  if (["checked", "unchecked"].includes(state) && isChecked(element) !== (state === "checked")) return false;
  if (text !== null) {
    const shown = shownText(element);
    const keepsLines = typeof text !== "string" && new RegExp(text.source, text.flags).test(shown);
    if (!keepsLines && ![shown, ...new Reader().readings(element)].some(textTest(text))) return false;
  }
  if (value === null) return true;
  const actual = valueOf(element);
  if (typeof value === "string" || actual === null) return actual === value;
  return [actual, plain(actual)].some((it) => new RegExp(value.source, value.flags).test(it));
}

// Pages fade a section in when it is scrolled to.
function scrollToTransparent(matches) {
  const waiting = matches.find((element) => takesRoom(element) && !pointsOn(element).length);
  waiting?.scrollIntoView({ block: "center", behavior: "instant" });
}

const isEditor = (field) => field.matches(`textarea, ${EDITABLE}`) || Boolean(field.editContext);

function focusOn(element) {
  const host = element.isContentEditable ? (closest(element, EDITABLE) ?? element) : element;
  host.focus();
}

function whyNotUsable(element, { typedInto = false } = {}) {
  const barrier = barriers()(element);
  if (barrier === "inert") return "element is inert, as behind a modal dialog";
  if (typedInto && barrier && isSeen(element) && !scrollToPoint(element)) return whyOutOfReach(element);
  if (typedInto && isTransparent(lineage(element)[2] ?? element)) {
    scrollToTransparent([element]);
    return "element is transparent";
  }
  if (element.matches(CONTROL) || closest(element, `${CONTROL}, label`)) {
    if (!isEnabled(element)) return "element is not enabled";
  }
  return typedInto && (element.readOnly || element.ariaReadOnly === "true") ? "element is not editable" : null;
}

async function aim(element, { hover = false, mayMove = false }) {
  const whyNot = hover ? null : whyNotUsable(element);
  if (whyNot) return { whyNot };
  const surfaces = [element, ...(element.matches(TICKABLE) ? labelsOf(element) : [])].filter(takesRoom);
  if (!surfaces.length) return { whyNot: "element is not visible" };
  if (!(await isStill(surfaces[0])) && !mayMove) return { whyNot: "element is not stable" };
  if (!element.isConnected) return { whyNot: "element was replaced" };
  for (const surface of surfaces) {
    const point = scrollToPoint(surface);
    if (!point) continue;
    if (hover) return { point };
    // The caller puts the mouse on the point, which is how a row shows its buttons.
    if (!isSeen(element) && !element.matches(FIELD)) return { point, whyNot: "element is transparent" };
    clickGuard = new ClickGuard(surface);
    return { point };
  }
  return { whyNot: whyOutOfReach(surfaces[0]) };
}

const fieldOf = (element) => (element.isContentEditable || element.editContext ? element : controlOf(element, FIELD));

function whyNotFillable(field, value) {
  if (field.localName !== "input") {
    return isEditor(field) || field.isContentEditable ? null : "element is not an <input>, <textarea> or [contenteditable]";
  }
  if (![...TYPED_INTO, ...SET_AT_ONCE].includes(field.type)) return `an input of type "${field.type}" cannot be filled`;
  if (field.type === "number" && isNaN(Number(value))) return "this field takes a number";
  // A date or time field empties itself, without a word, when it is given a value in another form than its own.
  const probe = Object.assign(document.createElement("input"), { type: field.type === "range" ? "text" : field.type });
  probe.value = value.trim();
  if (field.type in DATE_FORMS && value.trim() && !probe.value) {
    return `this field takes a value in the form ${DATE_FORMS[field.type]}, however the page shows it`;
  }
  return null;
}

function announceChange(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

function chooseOptions(list, choices) {
  const chosen = choices.map((choice) => {
    const fits = textTest(choice, { whole: true });
    return [...list.options].find((option) => option.value === choice || fits(option.label));
  });
  if (chosen.includes(undefined)) {
    const labels = [...list.options].slice(0, 20).map((option) => JSON.stringify(option.label));
    return { whyNot: `did not find some options; there are ${labels.join(", ")}` };
  }
  if (chosen.some((option) => option.matches(":disabled"))) return { whyNot: "the option is not enabled" };
  list.selectedIndex = -1;
  for (const option of list.multiple ? chosen : chosen.slice(0, 1)) option.selected = true;
  announceChange(list);
  return { kind: "done" };
}

// Each gets an element ready for a gesture. It answers `whyNot` to be asked again, or `fault` if the script is wrong.
const PREPARATIONS = {
  hold(element) {
    held.element = element;
    return {};
  },

  point: aim,

  tick(element, how) {
    const control = (held.element = controlOf(element, CHECKABLE));
    const checked = isChecked(control);
    if (checked === null && !control.matches(CHECKABLE)) return { fault: "element is not a checkbox or radio button" };
    if (checked === how.checked) return { kind: "done" };
    if (checked && control.matches("[type=radio], [role=radio]")) return { fault: "a radio button cannot be unchecked" };
    return aim(takesRoom(control) || control.labels?.length ? control : element, how);
  },

  focus(element, { typing = false }) {
    const field = (held.element = typing ? fieldOf(element) : controlOf(element));
    const target = field.matches(FIELD) || element.tabIndex < 0 ? field : element;
    const whyNot = whyNotUsable(target, { typedInto: typing });
    if (whyNot) return { whyNot };
    const hadFocus = target.matches(":focus");
    focusOn(target);
    if (typing && !target.matches(":focus-within") && !target.isContentEditable) return { whyNot: "element takes no keys" };
    return { kind: hadFocus || !valueOf(target) ? "ready" : "entered", isPassword: isPassword(target) };
  },

  fill(element, { value }) {
    const field = (held.element = fieldOf(element));
    const fault = whyNotFillable(field, value);
    const whyNot = fault ? null : whyNotUsable(field, { typedInto: true });
    if (fault || whyNot) return { fault, whyNot };
    focusOn(field);
    if (field.localName === "input" && SET_AT_ONCE.includes(field.type)) {
      field.value = value.trim();
      announceChange(field);
      return { kind: "done" };
    }
    if (field.select) field.select();
    else if (field.isContentEditable) getSelection().selectAllChildren(field);
    // A dialog that keeps the focus to itself would send the text to another field.
    if (!field.isContentEditable && !field.matches(":focus")) return { whyNot: "element does not take the focus" };
    return isEditor(field) ? { kind: "editor", text: plain(valueOf(field)) } : { kind: "input", isPassword: isPassword(field) };
  },

  select(element, { choices }) {
    const box = controlOf(element, "select, [role=combobox], [role=listbox], [aria-haspopup=listbox]");
    held.dropDown = box;
    const whyNot = whyNotUsable(box);
    if (whyNot) return { whyNot };
    if (box.localName === "select") return chooseOptions(box, choices);
    if (!box.matches("[role=combobox], [role=listbox], [aria-haspopup]")) return { fault: "element is not a drop-down" };
    return { kind: box.matches("input:not([readonly])") ? "searchable" : "list" };
  },

  upload(element) {
    const input = (held.element = controlOf(element, "input[type=file]"));
    if (!input.matches("input[type=file]")) return { kind: "button" };
    return input.disabled ? { whyNot: "element is not enabled" } : { kind: "input" };
  },

  // What is being dragged may itself cover the place to drop it.
  drop(element) {
    const point = scrollToPoint(element) ?? pointsOn(element)[0];
    return point ? { point } : { whyNot: whyOutOfReach(element) };
  },

  wheel(element) {
    const [x, y] = [innerWidth, innerHeight];
    if (element === document.documentElement) return { point: { x: x / 2, y: y / 2 }, size: { x, y } };
    const point = scrollToPoint(element);
    if (!point) return { whyNot: whyOutOfReach(element) };
    const box = element.getBoundingClientRect();
    return { point, size: { x: Math.min(box.width, x), y: Math.min(box.height, y) } };
  },

  reveal(element) {
    element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    return {};
  },
};

const looks = {
  count: (matches, query) => narrow(matches, query).length,

  describe(matches, query, { front, longest }) {
    const kept = narrow(matches, query);
    return (front ? inFront(kept) : kept).slice(0, 10).map((element) => describe(element, longest));
  },

  survey(matches, query, wanted, graceMs) {
    const kept = narrow(matches, query);
    if (!kept.length && wanted.state !== "hidden" && wanted.count !== 0) scrollToTransparent(matches);
    return { count: kept.filter((element) => fitsExpectation(element, wanted)).length, loaded: hasLoaded(graceMs) };
  },

  // Holds the only match and gets it ready. With several or none, it only counts.
  async prepare(matches, query, preparation, how) {
    clickGuard?.end();
    const kept = inFront(narrow(matches, query));
    if (kept.length !== 1) return { count: kept.length };
    return { count: 1, ...(await PREPARATIONS[preparation](kept[0], how)) };
  },

  // Playwright's tree leaves out what a closed list holds in an <optgroup>, and lists what is transparent.
  treeCorrections([root], limits) {
    if (isTooLarge(root, limits)) return null;
    const lists = [root, ...descendants(root)].filter((it) => it.matches("select:has(optgroup)"));
    const grouped = lists.map((list) => ({
      x: Math.round(list.getBoundingClientRect().x),
      y: Math.round(list.getBoundingClientRect().y),
      options: [...list.options].filter((it) => it.selected || !it.hidden).map(({ label, selected }) => ({
        role: "option", name: label, selected, box: { width: 0, height: 0 },
      })),
    }));
    return { grouped, transparent: transparentParts(root), passwords: passwordsIn(document) };
  },

  drawnTexts: ([root], limits) => (isTooLarge(root, limits) ? null : drawnTexts(root)),
};

const steps = {
  missed() {
    clickGuard?.end();
    return Boolean(clickGuard?.missed);
  },

  // Null once the element has gone.
  checked: () => (held.element?.isConnected ? Boolean(isChecked(held.element)) : null),

  text: () => (held.element?.isConnected ? plain(valueOf(held.element) ?? "") : null),

  conceal() {
    held.element.style.setProperty("-webkit-text-security", "disc", "important");
  },

  concealOwners,

  revealOwners,

  dropDown() {
    const options = shownOptions();
    const several = options.some((option) => closest(option, "[aria-multiselectable=true]"));
    const label = (option) => plain(option.ariaLabel ?? shownText(option));
    const { ariaExpanded, role } = held.dropDown;
    return {
      open: role === "listbox" || ariaExpanded === "true" || (ariaExpanded === null && options.length > 0) ||
        (options.length > 0 && held.dropDown.hasAttribute("aria-controls")),
      closes: role !== "listbox",
      several,
      options: options.slice(0, 20).map(label),
      selected: options.filter((option) => option.ariaSelected === "true").map(label),
    };
  },

  optionLabel(choice) {
    const [option] = optionsNamed(choice);
    return option ? plain(option.ariaLabel ?? shownText(option)) : null;
  },

  async drawn() {
    await nextFrame();
    await nextFrame();
  },
};
