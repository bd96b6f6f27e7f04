"""The JavaScript that the driver runs in a page. Each function is given what a selector matches."""

_READ = """(element) => ({
  text: (element.innerText ?? element.textContent).trim(),
  value: element.isContentEditable ? element.innerText
    : "value" in element && element.localName !== "li" ? String(element.value) : null,
  checked: element.checked ?? element.ariaChecked === "true",
  enabled: !element.matches(":disabled") && !element.closest("[aria-disabled=true]"),
})"""

DESCRIBE = f"""(elements) => elements.slice(0, 100).map((element) => {{
  const read = ({_READ})(element);
  const attributes = Object.fromEntries([...element.attributes].map(({{ name, value }}) => [name, value]));
  return {{ ...read, tag: element.localName, text: read.text.slice(0, 100000), attributes }};
}})"""

COUNT_FITTING = rf"""(elements, wanted) => {{
  const plain = (text) => text.replace(/\s+/g, " ").trim().toUpperCase().toLowerCase();
  const fits = (pattern, text, fitsString) =>
    pattern === null ||
    (typeof pattern === "string" ? fitsString() : new RegExp(pattern.source, pattern.flags).test(text ?? ""));
  return elements.map({_READ}).filter(({{ text, value, checked, enabled }}) =>
    ["visible", "hidden", enabled ? "enabled" : "disabled", checked ? "checked" : "unchecked"].includes(wanted.state) &&
    fits(wanted.text, text, () => plain(text).includes(plain(wanted.text))) &&
    fits(wanted.value, value, () => value === wanted.value)).length;
}}"""

# A date or time field empties itself, without a word, when it is given a value in another form than its own.
FORM_WANTED = """([field], value) => {
  const forms = {
    date: "2030-12-31", time: "23:59", "datetime-local": "2030-12-31T23:59", month: "2030-12", week: "2030-W52",
  };
  if (!value.trim() || field?.localName !== "input" || !(field.type in forms)) return null;
  const probe = Object.assign(document.createElement("input"), { type: field.type, value: value.trim() });
  return probe.value ? null : forms[field.type];
}"""

# Playwright's tree leaves out what a closed list holds in an <optgroup>.
GROUPED_OPTIONS = """(root) => [root, ...root.querySelectorAll("select")]
.filter((it) => it.matches("select:has(optgroup)")).map((list) => ({
  x: Math.round(list.getBoundingClientRect().x),
  y: Math.round(list.getBoundingClientRect().y),
  options: [...list.options].filter((it) => it.selected || !it.hidden).map(({ label, selected }) => ({
    role: "option", name: label, selected, box: { width: 0, height: 0 },
  })),
}))"""
