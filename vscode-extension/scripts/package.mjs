// Write plainsense-VERSION.vsix, with the language server's wheel inside.
// PLAINSENSE_WHEEL names a wheel that is built already; otherwise PYTHON (default python3) builds one.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import process from "node:process";

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const wheel = process.env.PLAINSENSE_WHEEL && resolve(process.env.PLAINSENSE_WHEEL);
process.chdir(join(import.meta.dirname, ".."));
rmSync("dist", { recursive: true, force: true });

const common = { bundle: true, minify: true, outdir: "dist", target: "es2022", metafile: true };
const extension = await build({ ...common, entryPoints: ["src/extension.ts"], platform: "node", external: ["vscode"] });
await build({ ...common, entryPoints: ["src/webview.ts"] });

const bundled = Object.keys(extension.metafile.inputs).map((path) => /^.*node_modules\/[^/]+/.exec(path)?.[0]);
const notices = [...new Set(bundled.filter(Boolean))].map((folder) => {
  const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${basename(folder)}\n\n${readFileSync(join(folder, licence), "utf8")}`;
});
writeFileSync("dist/third-party-notices.txt", notices.join("\n\n"));

if (wheel) {
  cpSync(wheel, join("dist/wheel", basename(wheel)));
} else {
  const python = process.env.PYTHON || (process.platform === "win32" ? "py" : "python3");
  execFileSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "dist/wheel", ".."], {
    stdio: "inherit",
  });
}
cpSync("../LICENSE", "LICENSE");
cpSync("../examples/pump-controller.md", "dist/pump-controller.md");
cpSync("../docs/images", "dist/images", { recursive: true });

await createVSIX({ dependencies: false, allowMissingRepository: true, rewriteRelativeLinks: false });
