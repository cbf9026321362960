import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { CHROMIUM, lackingIn, lackingInCss, lackingInHtml } from "./old-browser.mjs";

test(`the stage and its scenes use nothing that Chromium ${CHROMIUM} lacks`, () => {
  const files = ["../../src/stage/web", "../../scenes"]
    .map((folder) => fileURLToPath(new URL(folder, import.meta.url)))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)));
  assert.ok(files.some((path) => path.endsWith("stage.css")));
  assert.deepEqual(lackingIn(files), []);
});

test("newer styles and markup are found", () => {
  const styles = `a:has(b) { translate: 0 1dvh; color: color-mix(in srgb, red, blue); overflow: clip; & i { top: 0 } }
    @container (min-width: 1px) { b { grid-template-rows: subgrid } } @media (width < 1px) { }`;
  assert.deepEqual(lackingInCss(styles), [
    ":has",
    "translate",
    "dvh",
    "color-mix()",
    "nesting",
    "@container",
    "grid-template-rows: subgrid",
    "a range in a media query",
  ]);
  assert.deepEqual(lackingInHtml('<search popover style="scale: 2"></search>'), [
    "<search>",
    "popover",
    "scale",
  ]);
});

test("newer functions are found", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "antenne-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const script = `[1].toSorted().at(0); ({ toSorted() {} }).toSorted(); document.querySelector("p")?.checkVisibility();
    Promise.withResolvers(); AbortSignal.any([]); new Highlight();`;
  writeFileSync(join(folder, "new.js"), script);
  assert.deepEqual(lackingIn([join(folder, "new.js")]), [
    "toSorted",
    "checkVisibility",
    "withResolvers",
    "any",
    "Highlight",
  ]);
});
