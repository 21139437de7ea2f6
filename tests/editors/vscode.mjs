// What a writer does in VS Code, from the first start on. test_vscode.py runs it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const { chromium } = createRequire(new URL("../../vscode-extension/", import.meta.url))("playwright-core");
const [executablePath, address, manual, user, shots] = process.argv.slice(2);
const PHRASE = "using the console";

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const page = await browser.newPage({ viewport: { width: 1080, height: 560 }, reducedMotion: "reduce" });
page.setDefaultTimeout(60_000);
const keys = page.keyboard;
const status = page.locator('[id="plainsense.plainsense.status"]');
const panel = page.frameLocator("iframe.webview").frameLocator("#active-frame");
const button = (name) => panel.getByRole("button", { name }).first();
const shoot = (name) => page.screenshot({ path: join(shots, `${name}.png`) });
const source = readFileSync(manual, "utf8").split("\n");
let flags;

function records() {
  const store = join(dirname(manual), ".plainsense/examples.jsonl");
  return existsSync(store) ? readFileSync(store, "utf8").trim().split("\n").map(JSON.parse) : [];
}

async function until(what, condition) {
  for (const end = Date.now() + 60_000; !(await condition()); await page.waitForTimeout(200)) {
    assert(Date.now() < end, `timed out waiting for ${what}`);
  }
}

const count = async () => Number(/\d+/.exec(await status.innerText())?.[0] ?? 0);
const counted = (wanted) => until(`${wanted} flags`, async () => (await count()) === wanted);

/** On a busy machine VS Code drops a menu that is asked for while the focus or the cursor is still moving. */
async function insist(what, attempt) {
  await until(what, () => attempt({ timeout: 5000 }).then(() => true, () => keys.press("Escape")));
}

function quickOpen(text, label) {
  return insist(label, async (briefly) => {
    await keys.press("F1");
    await page.locator(".quick-input-box input").fill(text, briefly);
    await page.locator(".quick-input-list .monaco-list-row", { hasText: label }).first().click(briefly);
  });
}

const run = (command) => quickOpen(`>${command}`, command);

async function goTo(words = PHRASE) {
  const line = source.findIndex((each) => each.includes(words));
  await page.locator(".tab", { hasText: "pump-controller.md" }).first().click();
  await quickOpen(`:${line + 1}:${source[line].indexOf(words) + 1}`, `line ${line + 1}`);
}

async function quickFix(title, shot) {
  await goTo();
  const row = page.locator(".action-widget .monaco-list-row", { hasText: title }).first();
  await insist(title, (briefly) => keys.press("Control+.").then(() => row.waitFor(briefly)));
  if (shot) await shoot(shot);
  const { x, y } = await row.boundingBox();
  await page.mouse.move(x + 50, y + 10, { steps: 3 }); // The menu ignores the mouse until it has moved.
  await row.click();
}

const steps = {
  async install() {
    const payload = JSON.stringify([["openFile", `vscode-remote://${new URL(address).host}${manual}`]]);
    await page.goto(`${address}/?${new URLSearchParams({ folder: dirname(manual), payload })}`);
    await page.locator(".notifications-toasts").getByRole("button", { name: "Install" }).click({ timeout: 180_000 });
    const progress = page.locator(".notifications-toasts").getByText("Installing Plainsense");
    await progress.waitFor();
    await progress.waitFor({ state: "hidden", timeout: 900_000 });
    await page.locator(".squiggly-info").first().waitFor();
    await until("a count", async () => (flags = await count()));
    await keys.press("Control+b");
  },
  async hover() {
    await goTo("console.");
    await run("Show or Focus Hover");
    await page.locator(".monaco-hover", { hasText: "has two readings" }).waitFor();
    await shoot("hover");
    await keys.press("Escape");
  },
  async rewrite() {
    await quickFix("Rewrite", "quick-fix");
    await counted(flags - 1);
    await until("its record", () => records().some(({ origin }) => origin === "rewrite"));
    await keys.press("Control+z");
    await counted(flags);
  },
  async "record and forget"() {
    await quickFix("I mean");
    await counted(flags - 1);
    await quickFix("Forget this decision");
    await counted(flags);
  },
  async panel() {
    await goTo();
    await run("Plainsense: Show Readings");
    await panel.locator("svg .reading-2 path").first().waitFor();
    await page.mouse.move(900, 540); // Off the sash, which would light up.
    await shoot("readings");
    await button("I mean this").focus();
    await keys.press("Enter");
    await counted(flags - 1);
    await button("Forget this decision").click();
    await counted(flags);
    await button("Rewrite").click();
    await panel.getByText("Nothing is flagged").waitFor();
    await keys.press("Escape");
    await page.locator(".monaco-editor.focused").waitFor();
    await keys.press("Control+z");
    await counted(flags);
    await goTo();
    await button("Clear as written").click();
    await counted(flags - 1);
    await run("Plainsense: Go to Next Ambiguity");
    await until("the panel to follow", async () => !(await panel.locator("main").innerText()).includes(PHRASE));
  },
  async examples() {
    await run("Preferences: Color Theme");
    await page.getByPlaceholder("Select Color Theme").fill("Light Modern");
    await page.locator(".quick-input-list .monaco-list-row", { hasText: "Light Modern" }).first().click();
    await panel.locator("body.vscode-light").waitFor();
    await run("Focus on Plainsense Examples View");
    const row = page.locator(".pane .monaco-list-row", { hasText: "clear as written" });
    await row.click();
    await page.getByText(`${PHRASE.length} selected`).waitFor();
    await button("Forget this decision").waitFor();
    await shoot("examples");
    await run("Plainsense: Search Decisions");
    await page.locator(".quick-input-list .monaco-list-row", { hasText: "clear as written" }).waitFor();
    await keys.press("Escape");
    await row.hover();
    await row.getByRole("button", { name: "Forget This Decision" }).click();
    await counted(flags);
  },
  async "restart after a crash"() {
    const servers = () => execFileSync("ps", ["-eo", "pid,args"], { encoding: "utf8" }).split("\n");
    const ours = () => servers().filter((each) => each.includes(user) && each.includes("plainsense_server"));
    const [crashed] = ours();
    process.kill(parseInt(crashed), "SIGKILL");
    await until("a new server", () => ours().some((each) => each !== crashed));
    await counted(flags);
    await quickFix("Ignore with a comment");
    await until("the edit to be checked", async () => (await count()) < flags);
    await keys.press("Control+z");
    await counted(flags);
  },
  async annotation() {
    await run("View: Close Editors in Other Groups");
    await goTo();
    await keys.press("Control+s");
    await keys.press("Control+b");
    await run("Plainsense: Toggle Annotation Mode");
    const progress = page.locator('[id="plainsense.plainsense.annotation"]');
    await progress.waitFor();
    for (const [key, total] of [["a", 1], ["1", 2]]) {
      await keys.press(key);
      await until(`the key ${key}`, () => records().filter(({ origin }) => origin === "annotation").length === total);
    }
    await page.locator(".view-lines [class*='dyn-rule']").first().waitFor();
    await shoot("annotating");
    const changed = page.locator(".tab.dirty");
    await keys.press("z");
    await page.getByText("set read-only").first().waitFor();
    await keys.press("q");
    await progress.waitFor({ state: "hidden" });
    assert.equal(await changed.count(), 0);
    await until("the text to be unlocked", () => keys.press("z").then(() => changed.count()));
  },
  async "untitled buffer"() {
    await run("File: New Untitled Text File");
    await counted(0);
    await keys.insertText(`Stop the processes ${PHRASE}.`);
    await counted(1);
  },
  async walkthrough() {
    await run("Welcome: Open Walkthrough...");
    await page.locator(".quick-input-list .monaco-list-row", { hasText: "Get started with Plainsense" }).click();
    await page.getByRole("button", { name: "Open the Example", exact: true }).click();
    await counted(flags);
  },
};

try {
  for (const [name, step] of Object.entries(steps)) {
    console.log(`step: ${name}`);
    await step();
  }
} catch (error) {
  console.log(`See ${shots}/failed.png`);
  await shoot("failed");
  throw error;
} finally {
  await browser.close();
}
