// Controls: the one that an element stands for, its state, and whether it can be used.
const withRole = (...roles) => roles.map((role) => `[role~=${role}]`).join(", ");
const EDITABLE = "[contenteditable]:not([contenteditable=false])";
const FIELD = `input:not([type=hidden]), select, textarea, ${EDITABLE},
  ${withRole("textbox", "searchbox", "combobox", "spinbutton", "slider")}`;
const CHECKABLE = `${TICKABLE}, [aria-checked], [aria-pressed],
  ${withRole("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio")}`;
const CONTROL = `${FIELD}, ${CHECKABLE}, button, option, a[href],
  ${withRole("button", "link", "tab", "menuitem", "option", "treeitem", "listbox")}`;

function referenced(element, attribute) {
  const ids = element.getAttribute(attribute)?.trim().split(/\s+/) ?? [];
  return ids.map((id) => element.getRootNode().getElementById(id)).filter(Boolean);
}

function labelsOf(element) {
  return [...referenced(element, "aria-labelledby"), ...(element.labels ?? [])];
}

// The control of a kind that an element is, lies in, labels, or holds alone. Otherwise it is the element itself.
function controlOf(element, kind = CONTROL) {
  if (element.matches(CONTROL) && element.matches(kind)) return element;
  const alone = (controls) => (controls.length === 1 ? controls[0] : null);
  const ofKind = (controls) => controls.filter((control) => control.matches(kind) && control.ariaHidden !== "true");
  for (const at of lineage(element)) {
    // A list is not the control of everything in it.
    if (at.matches(kind) && !at.matches("[role=listbox]")) return at;
    if (at.localName === "label" && at.control?.matches(kind)) return at.control;
    const labelled = at.id ? at.getRootNode().querySelectorAll(`[aria-labelledby~="${CSS.escape(at.id)}"]`) : [];
    const held = at.localName === "label" ? descendants(at.control ?? at) : [];
    const control = alone(ofKind([...labelled])) ?? alone(ofKind(held));
    if (control) return control;
  }
  const inside = ofKind(descendants(element));
  return alone(inside) ?? alone(inside.filter(isSeen)) ?? element;
}

function isEnabled(element) {
  const control = controlOf(element);
  const disabled = (at) => at.matches(":disabled") && (at === control || at.localName !== "fieldset");
  return !lineage(control).some((at) => disabled(at) || at.ariaDisabled === "true");
}

// The properties of a custom element exist only in the page's own world, so the caller must ask again there.
function ownProperty(element, name) {
  if (isolated && element.localName.includes("-")) throw new Error("a custom element");
  return element[name];
}

// True or false, or null for what is half ticked or cannot be ticked.
function isChecked(element) {
  const control = controlOf(element, CHECKABLE);
  if (control.matches(TICKABLE)) return control.indeterminate ? null : control.checked;
  if (control.matches(CHECKABLE)) {
    const state = control.ariaChecked ?? control.ariaPressed;
    return state === "mixed" ? null : state === "true";
  }
  const own = ownProperty(control, "checked");
  return typeof own === "boolean" && control.localName !== "input" ? own : null;
}

function valueOf(element) {
  if (element.isContentEditable) return element.innerText;
  if (element.editContext) return element.editContext.text;
  const own = element.localName === "li" ? undefined : ownProperty(element, "value");
  if (own !== undefined && !element.matches("button[role=combobox]")) return String(own);
  const field = controlOf(element, FIELD);
  if (field !== element) return valueOf(field);
  return field.matches(FIELD) ? (field.ariaValueNow ?? plain(shownText(field))) : null;
}

const isPassword = (element) => element.matches("input[type=password]");

function describe(element, longest) {
  return {
    tag: element.localName,
    text: shownText(element).slice(0, longest),
    value: valueOf(element)?.slice(0, longest) ?? null,
    is_password: isPassword(controlOf(element, FIELD)),
    checked: isChecked(element) === true,
    enabled: isEnabled(element),
    attributes: Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value.slice(0, longest)])),
  };
}

// Of several dialogs, the top one is that whose backdrop lies over the others.
function topDialog(css) {
  const open = descendants(document).filter((element) => element.matches(css) && isSeen(element));
  if (open.length < 2) return open[0];
  return open.findLast((dialog) => reachablePoint(dialog)) ?? open.at(-1);
}

// Tells how far each element is out of a person's reach: "inert", "behind" a dialog of the page's own making, or null.
function barriers() {
  const [native, homemade] = [topDialog("dialog:modal"), topDialog("[aria-modal=true]")];
  return (element) => {
    const line = lineage(element);
    const inside = native ? line.slice(0, line.indexOf(native) + 1) : line;
    if (!inside.length || inside.some((at) => at.inert)) return "inert";
    const hushed = line.some((at) => at.ariaHidden === "true");
    return hushed || (homemade && !line.includes(homemade)) ? "behind" : null;
  };
}
