// Each language's own checks. C#'s analyzers run when its driver is built.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { DRIVERS } from "./drivers.ts";
import { GO_MODULE, ROOT, withDotnet, withGo } from "./toolchains.ts";

const GO_SDK = join(ROOT, "sdks", "go");
const CSHARP_SDK = join(ROOT, "sdks", "csharp");

/** IL2CPP strips what only reflection reaches, and cannot make code as it runs. */
const NOT_AHEAD_OF_TIME =
  /^System\.(Reflection\.(?!Assembly\w+Attribute|DefaultMemberAttribute)|Linq\.Expressions|Activator|Type\.|Runtime\.Serialization)|^Microsoft\.CSharp/;
/** WebGL has one thread, and no timers. */
const NOT_ON_ONE_THREAD =
  /^System\.Threading\.(Thread|Timer|Semaphore)|Task\.(Run|Wait\w*)$|\.(CancelAfter|ConfigureAwait)$/;

test.concurrent("Go: gofmt, go vet and the package's own tests", async () => {
  const run = (await withGo())({ cwd: GO_SDK });
  const folders = [GO_SDK, join(GO_MODULE, "driver"), join(GO_MODULE, "generated")];

  expect((await run`gofmt -d ${folders}`).stdout).toBe("");
  await run`go vet ./...`;
  await run`go test -vet=off .`;
});

test.concurrent("C#: dotnet format", async () => {
  const run = await withDotnet();

  await run`dotnet format whitespace ${CSHARP_SDK} --folder --verify-no-changes`;
});

test.concurrent("JavaScript: ESLint", async () => {
  // The one rule that needs types would load the whole workspace. `npm run lint` has it.
  const withoutTypes = [
    ...["--parser-options", "project:false"],
    ...["--rule", "@typescript-eslint/no-floating-promises: off"],
  ];

  await execa({ cwd: ROOT, preferLocal: true })`eslint ${withoutTypes} packages/client/src`;
});

test.concurrent("C#: the library uses nothing that IL2CPP or WebGL lacks", async () => {
  const options = { url: "http://127.0.0.1", keys: [], retries: 0, timeoutMs: 1000 };
  const driver = await DRIVERS["C#"](options);
  const command = { op: "references", board_id: "unused", round_id: "unused" };

  const { value: names } = await driver.run(command).finally(driver.stop);

  expect(names).toContain("System.Threading.Tasks.Task.WhenAny");
  expect(names.filter((name) => NOT_AHEAD_OF_TIME.test(name))).toEqual([]);
  expect(names.filter((name) => NOT_ON_ONE_THREAD.test(name))).toEqual([]);
});

test("C#: each asset has a .meta file, or Unity would skip it in a package from git", async () => {
  const paths = await readdir(CSHARP_SDK, { recursive: true });
  const seenByUnity = paths.filter((path) => !/~|(^|\/)\./.test(path));
  const metas = seenByUnity.filter((path) => path.endsWith(".meta"));
  const assets = seenByUnity.filter((path) => !path.endsWith(".meta"));

  expect(metas.sort()).toEqual(assets.map((path) => `${path}.meta`).sort());

  const texts = await Promise.all(metas.map((path) => readFile(join(CSHARP_SDK, path), "utf8")));
  const guids = texts.map((text) => text.match(/^guid: ([\da-f]{32})$/m)![1]);
  expect(new Set(guids).size).toBe(assets.length);
});

test("each SDK has the project's licence", async () => {
  const read = (path: string) => readFile(join(ROOT, path), "utf8");

  for (const path of ["packages/client/LICENSE", "sdks/go/LICENSE", "sdks/csharp/LICENSE.md"]) {
    expect(await read(path), path).toBe(await read("LICENSE"));
  }
});
