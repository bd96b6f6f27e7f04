// What a page shows: its text, its fields, its errors and alerts, and how it sets apart each text that is sought.
(sought) => {
  const ERROR =
    '[aria-invalid=true], .is-invalid, .invalid-feedback, .error, .errors, .errorlist, .errornote, .error-message,' +
    ' .field-error, .alert-danger, .alert-error, #error, #error_explanation';
  const NOT_TYPED = ['hidden', 'submit', 'button', 'image', 'reset', 'checkbox', 'radio', 'file', 'search'];
  const LONGEST_MESSAGE = 500;

  const plain = (text) => (text ?? '').replace(/\s+/g, ' ').trim();
  const textOf = (element) => plain(element?.innerText);
  const shown = (css) => [...document.querySelectorAll(css)].filter((element) => element.checkVisibility());

  // A pale red, as of a background, counts too. Orange, which warns, does not.
  const isRed = (colour) => {
    const [red, green, blue, alpha = 1] = colour.startsWith('rgb') ? colour.match(/[\d.]+/g).map(Number) : [];
    const lead = red - Math.max(green, blue);
    return alpha > 0 && red > 110 && lead >= 12 && Math.abs(green - blue) < lead / 2;
  };

  const markOf = (element) => {
    const { color, backgroundColor } = getComputedStyle(element);
    if (element.closest(ERROR)) return 'error';
    if (element.closest('[class*=success i]:not(html, body, main)')) return 'success';
    if (!element.closest('a, button, h1') && [color, backgroundColor].some(isRed)) return 'red';
    return element.closest('[role=alert]') ? 'alert' : 'none';
  };

  const holds = (text, wanted) =>
    typeof wanted === 'string'
      ? text.toLowerCase().includes(plain(wanted).toLowerCase())
      : new RegExp(wanted.source, wanted.flags).test(text);

  const innermost = (element, wanted) => {
    const inner = [...element.children].find((child) => child.checkVisibility() && holds(textOf(child), wanted));
    return inner ? innermost(inner, wanted) : element;
  };

  const text = textOf(document.body);
  const marked = shown(ERROR);
  return {
    text,
    fields: shown('input, textarea, select')
      .filter(({ type }) => !NOT_TYPED.includes(type))
      .map(({ name, type, autocomplete, value }) => ({ name, type, autocomplete, value })),
    errors: marked.map(textOf).filter(Boolean),
    hasInvalidField: marked.some((element) => element.matches('input, textarea, select')),
    alerts: shown('[role=alert]').map(textOf),
    findings: sought
      .filter((wanted) => document.body && holds(text, wanted))
      .map((wanted) => innermost(document.body, wanted))
      .map((element) => ({ text: textOf(element), mark: markOf(element) }))
      .filter((finding) => finding.text.length <= LONGEST_MESSAGE),
  };
}
