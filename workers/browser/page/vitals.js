// The time to first byte, largest contentful paint and layout shifts of this document, as Web Vitals defines them.
async (knownOrigins) => {
  const recorded = (type) => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type, buffered: true });
    const entries = observer.takeRecords();
    observer.disconnect();
    return entries;
  };
  const firstPaint = () =>
    new Promise((done) => {
      new PerformanceObserver((list) => done(list.getEntries())).observe({ type: "largest-contentful-paint" });
      setTimeout(done, 300, []);
    });
  let paints = recorded("largest-contentful-paint");
  const isNew = !knownOrigins.includes(performance.timeOrigin);
  if (!paints.length && isNew && document.body?.innerText) paints = await firstPaint();
  return {
    origin: performance.timeOrigin,
    now: performance.now(),
    firstByte: performance.getEntriesByType("navigation")[0]?.responseStart ?? null,
    paint: paints.at(-1)?.startTime ?? null,
    shifts: recorded("layout-shift").filter((it) => !it.hadRecentInput).map((it) => [it.startTime, it.value]),
  };
}
