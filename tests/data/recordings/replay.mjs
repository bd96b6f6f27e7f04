// node replay.mjs PACKAGES BROWSER RECORDING: replays with Chrome's own library, and prints the last page's text.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const [packages, executablePath, recording] = process.argv.slice(2);
const require = createRequire(`${packages}/`);
const { createRunner, parse, PuppeteerRunnerExtension } = require("@puppeteer/replay");

const browser = await require("puppeteer-core").launch({ executablePath, headless: "shell", args: ["--no-sandbox"] });
try {
  const page = await browser.newPage();
  const flow = parse(JSON.parse(readFileSync(recording, "utf8")));
  const runner = await createRunner(flow, new PuppeteerRunnerExtension(browser, page, { timeout: 20000 }));
  await runner.run();
  console.log(await page.$eval("main", (main) => main.innerText));
} finally {
  await browser.close();
}
