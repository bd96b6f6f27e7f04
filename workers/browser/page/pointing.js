// Where the mouse must go to reach an element, and the guard that a click lands on nothing else.
const PLACES = [[0.5, 0.5], [0.25, 0.5], [0.75, 0.5], [0.5, 0.15], [0.5, 0.85], [0.04, 0.5], [0.96, 0.5]];
const CLICK_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "dblclick", "contextmenu"];

function elementAt({ x, y }) {
  let hit = document.elementFromPoint(x, y);
  while (hit?.shadowRoot) {
    // Over slotted text a shadow root answers with its host, and lists the element that holds the slot next.
    const root = hit.shadowRoot;
    const [top, next] = [root.elementFromPoint(x, y), root.elementsFromPoint(x, y).find((at) => at !== hit)];
    const inner = top === hit && next?.getRootNode() === root ? next : top;
    if (!inner || inner === hit) break;
    hit = inner;
  }
  return hit;
}

function pointsOn(element) {
  return boxesOf(element).flatMap((box) => {
    const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
    const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
    if (right - left < 1 || bottom - top < 1) return [];
    return PLACES.map(([across, down]) => ({ x: left + (right - left) * across, y: top + (bottom - top) * down }));
  });
}

// Whether a click on `hit` is a click on the element: on it, on the button that it is part of, or on its label.
function reaches(hit, element) {
  const line = hit ? lineage(hit) : [];
  const label = line.find((at) => at.localName === "label");
  const control = line.find((at) => at.matches(CONTROL));
  // A link inside a label takes the click for itself.
  const taken = control && label && line.indexOf(control) < line.indexOf(label) && control !== label.control;
  if (taken && line.indexOf(control) < line.indexOf(element)) return element !== label && !element.contains(control);
  if (line.includes(element) || (label?.control === element && !taken)) return true;
  const boxless = getComputedStyle(element).display === "contents";
  const around = boxless ? hit : control;
  if (around && lineage(element).includes(around)) return boxless || !around.matches("[role=listbox]");
  // A transparent input often lies over its own label.
  return Boolean(control?.matches(REDRAWN)) && controlOf(element) === control;
}

function reachablePoint(element) {
  return pointsOn(element).find((point) => reaches(elementAt(point), element));
}

// Finds a point, and scrolls if need be: also out from under a sticky header or footer.
function scrollToPoint(element) {
  const boxed = lineage(element).find((at) => getComputedStyle(at).display !== "contents");
  boxed.scrollIntoViewIfNeeded();
  for (const block of ["center", "end", "start"]) {
    const point = reachablePoint(element);
    if (point) return point;
    boxed.scrollIntoView({ block, inline: "center", behavior: "instant" });
  }
  return reachablePoint(element);
}

function whyOutOfReach(element) {
  const [point] = pointsOn(element);
  const cover = point && elementAt(point);
  if (!cover) return "element is outside of the viewport";
  const marks = ["id", "class", "role"].filter((name) => cover.getAttribute(name));
  const tag = [cover.localName, ...marks.map((name) => `${name}="${cover.getAttribute(name)}"`)].join(" ");
  return `<${tag}> intercepts pointer events`;
}

async function isStill(element) {
  const place = () => JSON.stringify(boxesOf(element));
  const before = place();
  const starting = document.getAnimations().some((it) => it.pending && lineage(element).includes(it.effect?.target));
  await nextFrame();
  return !starting && place() === before;
}

function nextFrame() {
  return new Promise((done) => {
    requestAnimationFrame(done);
    setTimeout(done, 250);
  });
}

// Until `end`, a click that begins on another element is swallowed whole.
class ClickGuard {
  missed = false;
  #judged = false;
  #listening = new AbortController();

  constructor(element) {
    const judge = (event) => {
      if (!event.isTrusted) return;
      if (!this.#judged) {
        const path = event.composedPath();
        this.missed = !path.includes(element) && !reaches(elementAt({ x: event.clientX, y: event.clientY }), element);
      }
      this.#judged = true;
      if (this.missed) {
        event.preventDefault();
        event.stopImmediatePropagation();
      }
    };
    for (const type of CLICK_EVENTS) addEventListener(type, judge, { capture: true, signal: this.#listening.signal });
  }

  end() {
    this.#listening.abort();
  }
}
