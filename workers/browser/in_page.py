"""The JavaScript that Wayline runs in a page. One library, in `page/`, serves the direct path and Playwright's."""

from pathlib import Path

ENGINE_NAME = "wayline"
_FOLDER = Path(__file__).with_name("page")


def source(name: str) -> str:
    return (_FOLDER / f"{name}.js").read_text("utf-8")


def library(*, isolated: bool) -> str:
    """An expression that gives `{ queryAll, looks, steps }`, for an isolated world or for the page's own."""
    parts = "\n".join(map(source, ("seeing", "controls", "pointing", "finding", "evidence", "calls")))
    return f"((isolated) => {{\n{parts}\nreturn {{ queryAll, looks, steps }};\n}})({str(isolated).lower()})"


_PUBLISHED = 'globalThis[Symbol.for("wayline")]'
# Playwright loads a selector engine into each document, which is how the library gets there on its path.
ENGINE = f"({_PUBLISHED} = {library(isolated=False)})"
LOOK = f"(matches, [name, ...rest]) => {_PUBLISHED}.looks[name](matches, ...rest)"
STEP = f"([name, ...rest]) => {_PUBLISHED}?.steps[name](...rest)"
VITALS = source("vitals")

FOCUSED_FRAME = """() => [
  performance.timeOrigin,
  [...document.querySelectorAll("iframe")].indexOf(document.activeElement),
]"""

BOX = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x, y, width, height].map(Math.round).join();
}"""

# Where a point of a frame lies in the document around it, and what covers the frame there.
OUTWARDS = """(frame, { x, y }) => {
  const [box, style] = [frame.getBoundingClientRect(), getComputedStyle(frame)];
  const scale = box.width / frame.offsetWidth;
  const point = {
    x: box.x + (frame.clientLeft + parseFloat(style.paddingLeft) + x) * scale,
    y: box.y + (frame.clientTop + parseFloat(style.paddingTop) + y) * scale,
  };
  const hit = frame.getRootNode().elementFromPoint(point.x, point.y);
  if (hit === frame) return { point };
  scrollBy({ top: point.y - innerHeight / 2, behavior: "instant" });
  return { whyNot: hit ? `<${hit.localName}> intercepts pointer events` : "element is outside of the viewport" };
}"""
