// Bundles the web console into dist/console, unless nothing that it is made from has changed.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const root = join(import.meta.dirname, "..");
const outdir = join(root, "dist", "console");
const stampFile = join(outdir, ".inputs-hash");

const SOURCE_FOLDERS = [
  "packages/console/src",
  "packages/client/src",
  "packages/shared/src/display",
];
const OTHER_INPUTS = [
  "pnpm-lock.yaml",
  "packages/console/tsconfig.json",
  "scripts/build-console.js",
];

function filesIn(folder) {
  return readdirSync(join(root, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
}

function hashInputs() {
  const files = [...SOURCE_FOLDERS.flatMap(filesIn), ...OTHER_INPUTS.map((f) => join(root, f))];
  const hash = createHash("sha256");
  for (const file of files.sort()) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

const hash = hashInputs();
const isCurrent = existsSync(stampFile) && readFileSync(stampFile, "utf8") === hash;

if (!isCurrent) {
  // File names carry a hash of their content, so old ones would pile up.
  rmSync(outdir, { recursive: true, force: true });
  await build({
    absWorkingDir: join(root, "packages", "console"),
    entryPoints: { console: "src/main.tsx" },
    entryNames: "[name]-[hash]",
    outdir,
    publicPath: "/console/assets",
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    loader: { ".woff2": "file", ".svg": "file" },
    logLevel: "warning",
  });
  writeFileSync(stampFile, hash);
}
