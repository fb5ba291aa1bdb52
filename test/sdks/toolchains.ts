// Go, .NET and Python's generator. What is missing is downloaded once, into Laurel's cache.
import { delimiter, dirname, join } from "node:path";
import { cached, provide, provideFromConda, type Program } from "@laurel/local-stack";
import { execa } from "execa";

export const ROOT = join(import.meta.dirname, "..", "..");
export const BUILT = join(import.meta.dirname, "dist");
export const GO_MODULE = join(import.meta.dirname, "go");

export const GO_DRIVER = join(BUILT, "go-driver");
export const CSHARP_DRIVER = join(BUILT, "dotnet", "bin", "Driver", "debug", "Driver.dll");

const GO: Program = {
  title: "Go",
  commands: ["go"],
  versionArguments: ["version"],
  fits: /go1\.(2[6-9]|[3-9]\d)/,
  conda: { name: "go-nocgo", version: "1.26.2" },
};

// Never the one on PATH: later versions must get the libraries of .NET Standard 2.1 from NuGet.
const DOTNET_SDK = { name: "dotnet-sdk", version: "8.0.408" };
const PYTHON_GENERATOR = "openapi-python-client==0.29.1";

const progress = { report: console.error };

/** Gives an `execa` that finds `go` and `gofmt`. */
export async function withGo() {
  const { stdout: root } = await execa(await provide(GO, progress), ["env", "GOROOT"]);

  return execa({
    env: {
      PATH: join(root, "bin") + delimiter + process.env.PATH,
      CGO_ENABLED: "0",
      // Most of a first run is compiling, and code that is not optimised compiles sooner.
      GOFLAGS: "-buildvcs=false '-gcflags=all=-N -l -dwarf=false'",
      GOGC: "400",
    },
  });
}

/** Gives an `execa` that finds `dotnet`. */
export async function withDotnet() {
  const program = { title: ".NET", commands: ["dotnet"] as [string], conda: DOTNET_SDK };
  // This package keeps its program in lib/dotnet, not in bin.
  const root = join(dirname(await provideFromConda(program, progress)), "..", "lib", "dotnet");

  return execa({
    env: {
      PATH: root + delimiter + process.env.PATH,
      DOTNET_ROOT: root,
      DOTNET_CLI_HOME: join(BUILT, "dotnet-home"),
      DOTNET_CLI_TELEMETRY_OPTOUT: "1",
      DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: "1",
      DOTNET_GENERATE_ASPNET_CERTIFICATE: "false",
      DOTNET_NOLOGO: "1",
      // No process here lives long enough to gain from profiling itself.
      DOTNET_TieredPGO: "0",
      // A build would otherwise leave servers running.
      MSBUILDDISABLENODEREUSE: "1",
      UseSharedCompilation: "false",
    },
  });
}

/** Gives an `execa` that finds `openapi-python-client`, and a `python` with what its clients import. */
export async function withPython() {
  const folder = await cached(PYTHON_GENERATOR.replace("==", "-"), async (attempt) => {
    await execa("python3", ["-m", "venv", attempt]);
    await execa(join(attempt, "bin", "pip"), ["install", "--no-compile", PYTHON_GENERATOR]);
  });
  return execa({ env: { PATH: join(folder, "bin") + delimiter + process.env.PATH } });
}

export async function buildDrivers(): Promise<void> {
  await Promise.all([buildGoDriver(), buildCsharpDriver()]);
}

async function buildGoDriver(): Promise<void> {
  const run = await withGo();
  await run("go", ["build", "-o", GO_DRIVER, "./driver"], { cwd: GO_MODULE });
}

/** This is also C#'s linter: the compiler runs .NET's analyzers, and any warning fails it. */
async function buildCsharpDriver(): Promise<void> {
  const run = await withDotnet();
  await run("dotnet", [
    "build",
    join(import.meta.dirname, "csharp", "Driver"),
    ...["--artifacts-path", join(BUILT, "dotnet")],
    ...["-warnaserror", "-p:EnableNETAnalyzers=true", "-p:AnalysisLevel=8.0-recommended"],
  ]);
}
