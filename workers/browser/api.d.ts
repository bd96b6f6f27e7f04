// Wayline's script API, for monitors, step definitions and exploration.
// Every call is synchronous. There are no modules, timers, files or network besides `app`.

type Pattern = string | RegExp;

/** A string is CSS. Only what a person sees matches: nothing hidden, and nothing fully transparent. */
type Selector = string | ElementSelector;

/** Give one of: `role` and `name` (either alone works too), `text`, `label`, `section`, `testId`, `css`, `xpath`. */
interface ElementSelector {
  /** An ARIA role as a snapshot shows it, or several to accept any of them. */
  role?: string | string[];
  /** The whole accessible name, with its case. */
  name?: Pattern;
  /** A part of the text, in any case. */
  text?: Pattern;
  /** A field's whole label, with its case. */
  label?: Pattern;
  /** For `within`: the part of the page under this whole heading, legend or label. */
  section?: Pattern;
  /** The `data-testid` attribute. */
  testId?: string;
  css?: string;
  xpath?: string;
  /** Keep the matches that contain this text. */
  hasText?: Pattern;
  /** Look only inside these elements. */
  within?: Selector;
  /** Look inside every iframe that this matches. */
  frame?: Selector;
  /** One of several matches, from 0; -1 is the last. */
  nth?: number;
}

interface Patience {
  /** Milliseconds to wait; 10000 by default. */
  timeout?: number;
}

interface Click extends Patience {
  count?: 1 | 2 | 3;
  button?: "left" | "middle" | "right";
  /** Keys held during the click. */
  modifiers?: ("Alt" | "Control" | "ControlOrMeta" | "Meta" | "Shift")[];
}

interface Typing extends Patience {
  /** Milliseconds between keys; 0 by default. */
  delay?: number;
}

interface Scrolling extends Patience {
  /** "down" by default. */
  direction?: "down" | "up" | "left" | "right";
  /** Pixels for each turn of the wheel; most of the view by default. */
  by?: number;
  /** Keep turning until this shows. */
  until?: Selector;
}

interface Lasting extends Patience {
  /** Milliseconds for which the condition must last once it holds. The check fails as soon as it ends. */
  holdFor?: number;
}

interface Expectation extends Lasting {
  /** "visible" by default. "hidden" holds when no visible element fits, in a page or frame that has loaded. */
  state?: "visible" | "hidden" | "enabled" | "disabled" | "checked" | "unchecked";
  /** A part of the element's text, in any case. */
  text?: Pattern;
  /** A field's whole value. */
  value?: Pattern;
  /** Exactly this many elements fit. Without it, one is enough. */
  count?: number;
}

interface FoundElement {
  tag: string;
  text: string;
  value: string | null;
  checked: boolean;
  enabled: boolean;
  attributes: Record<string, string>;
}

interface UploadedFile {
  name: string;
  content?: string;
  /** In place of `content`, for a binary file. */
  base64?: string;
  /** Guessed from the name by default. */
  mimeType?: string;
}

interface DownloadedFile {
  name: string;
  /** In bytes. `text` and `base64` hold the first 4 MiB. */
  size: number;
  text: string;
  base64: string;
}

interface Emulation {
  /** A language tag, such as "de-DE". */
  locale?: string;
  /** A time zone's name, such as "Europe/Berlin". */
  timezone?: string;
  /** A phone's screen, touch and user agent. */
  phone?: boolean;
}

interface Answering {
  /** Milliseconds that the server may take; 30000 by default. */
  timeout?: number;
}

interface WantedResponse {
  /** Matched as `waitFor` matches an address. */
  url: Pattern;
  method?: string;
  /** Any status below 400 by default. */
  status?: number;
}

interface RequestOptions extends Answering {
  json?: unknown;
  form?: Record<string, string | number | boolean | string[]>;
  body?: string;
  headers?: Record<string, string>;
  /** Basic authentication. Either part may hold a secret. */
  auth?: { username: string; password?: string };
}

interface PageResponse {
  status: number;
  /** The status is 2xx. */
  ok: boolean;
  /** The address after redirects. */
  url: string;
  /** Names are in lower case. */
  headers: Record<string, string>;
  text: string;
  /** The parsed body, or null when it is not JSON. */
  json: any;
}

interface AppResponse extends PageResponse {
  /** The size of the body, after unpacking. */
  bytes: number;
  /** `totalMs` covers all redirects, and the others the last request. `connectMs` includes looking the host up. */
  timings: { connectMs: number; tlsMs: number; firstByteMs: number; downloadMs: number; totalMs: number };
  /** How long the server's certificate is still valid; null without TLS. */
  certificateDaysLeft: number | null;
}

interface App {
  /** Differs in every run. Use it to make data unique where nothing resets. */
  readonly runId: string;
  /** Start a named step of a monitor. Timings, evidence and errors attach to it. */
  step(name: string): void;

  /** Load an address, which may be relative to the start address. */
  navigate(url: string, options?: Answering): void;
  reload(options?: Answering): void;
  /** The browser's Back button. */
  back(): void;
  /** An action waits for exactly one element, and returns once a navigation that it started has loaded. */
  click(selector: Selector, options?: Click): void;
  /** Click a point of the viewport. It breaks when the layout changes, so prefer `click`. */
  clickAt(x: number, y: number): void;
  hover(selector: Selector, options?: Patience): void;
  /** Bring an element into view, or with options turn the wheel over it. */
  scroll(selector: Selector, options?: Scrolling): void;
  /** Turn the wheel over the page. */
  scroll(options?: Scrolling): void;
  /** Replace the value of a field, or the text of an editor. */
  fill(selector: Selector, value: string | number, options?: Patience): void;
  clear(selector: Selector, options?: Patience): void;
  /** Press a key for each character, after what the field holds. For fields that ignore `fill`. */
  type(selector: Selector, text: string | number, options?: Typing): void;
  /** Press a key, such as "Enter" or "Control+A", on an element or wherever the focus is. */
  press(selector: Selector, key: string, options?: Patience): void;
  press(key: string): void;
  /** Choose options of a `<select>` or an ARIA drop-down by label or value. */
  select(selector: Selector, choice: string | string[], options?: Patience): void;
  check(selector: Selector, options?: Patience): void;
  uncheck(selector: Selector, options?: Patience): void;
  /** Give files to a file input, which may be hidden, or to the chooser that a click on the element opens. */
  upload(selector: Selector, files: UploadedFile | UploadedFile[], options?: Patience): void;
  /** Click the element, and read the file that the page then gives. */
  download(selector: Selector, options?: Patience): DownloadedFile;
  drag(source: Selector, target: Selector, options?: Patience): void;

  /** The check that retries. It fails the run if the expectation does not come to hold. */
  waitFor(selector: Selector, expectation?: Expectation): void;
  /** "/cart" or a full address matches that page and those below it. Other text matches any part. */
  waitFor(address: { url: Pattern }, options?: Lasting): void;
  /** Do `action`, and check the response to the first fitting request that the page sends from then on. */
  waitForResponse(wanted: Pattern | WantedResponse, action: () => void, options?: Patience): PageResponse;
  /** Fails the run unless `condition` is truthy, even if the script catches the error. */
  assert(condition: unknown, message?: string): void;
  /** Call `check` again, every `interval` ms (500), until its checks pass. One with no check must return something true. */
  eventually<T>(check: () => T, options?: Patience & { interval?: number }): T;
  /** Go on if `check` fails. The run still fails, and its error lists every failure. Says whether it passed. */
  soft(check: () => unknown): boolean;
  /** Pause. A run may pause for 10 s in all; prefer `waitFor`. */
  wait(milliseconds: number): void;

  /** The first match now, without waiting. */
  find(selector: Selector): FoundElement | null;
  /** The number of matches now, without waiting. */
  count(selector: Selector): number;
  /** `text`, `value` and `attribute` wait for exactly one element. */
  text(selector: Selector, options?: Patience): string;
  value(selector: Selector, options?: Patience): string | null;
  attribute(selector: Selector, name: string, options?: Patience): string | null;
  url(): string;
  /** The accessibility tree as text, with roles and names as selectors take them. */
  snapshot(selector?: Selector): string;
  /** Keep a picture, in a local run with `--out`. Elsewhere it does nothing. */
  screenshot(label?: string): void;

  /** An HTTP request with the page's cookies. No status fails the run by itself: assert on it. */
  request(method: string, url: string, options?: RequestOptions): AppResponse;
  /** Switch to a browser context with its own cookies, opening it if need be. The first is "default". */
  as(name: string): void;
  /** A stand-in for `WAYLINE_SECRET_<NAME>` that `fill`, `type`, `authenticate` and `request` replace, also inside a longer string. */
  secret(name: string): string;
  /** A stand-in, used like a secret's, for the current one-time code (TOTP) of the seed in that secret. */
  oneTimeCode(name: string): string;
  /** Answer HTTP Basic authentication, for pages and requests, at the start address's origin or at that of `url`. */
  authenticate(username: string, password: string, at?: { url: string }): void;
  /** Be another kind of visitor. A page that is open is loaded again, with its cookies and local storage. */
  emulate(emulation: Emulation): void;
  /** A plain variable of the target's `env`, or of the monitor's `spec.env`. One that is not set is an error. */
  env(name: string): string;

  /** From now on, click this whenever it shows while a call waits: a cookie banner's button, say. */
  dismiss(selector: Selector): void;
  /** Switch to an open tab: by its place, from 0 for the first and -1 for the newest, or by its address. */
  tab(which: number | { url: Pattern }, options?: Patience): void;
  /** A pop-up or new tab is the current page until it closes. This closes it. */
  closePopup(): void;
  /** How to answer later alerts, confirms and prompts. By default they are accepted. */
  answerDialogs(answer: { accept?: boolean; text?: string }): void;
  /** The messages of the last ten dialogs, oldest first. */
  dialogs(): string[];
}

declare const app: App;
/** Add a line to the run's output. */
declare function print(...values: unknown[]): void;
declare const console: Record<"log" | "info" | "warn" | "error" | "debug", typeof print>;

// What follows exists in step definitions and support files only.

/** Shared by the steps of a scenario, or of a whole journey. It is also `this` in a `function`. */
declare const world: Record<string, any>;

interface DataTable {
  raw(): string[][];
  /** Without the header row. */
  rows(): string[][];
  /** One object per row, keyed by the header row. */
  hashes(): Record<string, string>[];
  /** Two columns as keys and values. */
  rowsHash(): Record<string, string>;
  transpose(): DataTable;
}

/** A string is a Cucumber expression. A data table or doc string is the last argument. May return "pending". */
type StepDefiner = (pattern: Pattern, body: (...args: any[]) => unknown) => void;
declare const Given: StepDefiner;
declare const When: StepDefiner;
declare const Then: StepDefiner;

interface HookScenario {
  name: string;
  tags: string[];
  /** So far: always "passed" in a Before hook. */
  status: string;
}

interface HookDefiner {
  (body: (scenario: HookScenario) => unknown): void;
  (tagExpression: string | { tags?: string; name?: string }, body: (scenario: HookScenario) => unknown): void;
}
declare const Before: HookDefiner;
/** After hooks run last to first, even after a failure. */
declare const After: HookDefiner;
declare function BeforeAll(body: () => unknown): void;
declare function AfterAll(body: () => unknown): void;

declare function defineParameterType(type: {
  name: string;
  regexp: Pattern | Pattern[];
  transformer?: (...groups: string[]) => unknown;
}): void;
