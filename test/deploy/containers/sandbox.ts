// Runs a container as a process under bubblewrap: with its own command, environment, user and
// mounts, on a read-only root that has the host's libraries, Node or nginx, and the bundle alone.
import { chmod, cp, mkdtemp, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Server } from "@laurel/local-stack";
import { execa } from "execa";
import { ROOT, tool } from "../tools.ts";
import { IMAGE } from "./image.ts";
import type { Network } from "./network.ts";
import type { Container, Files } from "./rendered.ts";

const HOST_FOLDERS = ["/usr", "/bin", "/lib", "/lib64"];

export class Sandbox {
  private constructor(
    private readonly dir: string,
    private readonly network: Network,
  ) {}

  static async create(dir: string, network: Network): Promise<Sandbox> {
    for (const name of ["package.json", "dist"]) {
      await cp(join(ROOT, name), join(dir, "image", name), { recursive: true });
    }
    await chmod(join(dir, "image", "dist", "laurel.js"), 0o755);
    return new Sandbox(dir, network);
  }

  /** Runs it to its end, whatever its exit code. */
  async run(container: Container) {
    const { command, args, env } = await this.server(container);
    return execa(command, args, { env, extendEnv: false, all: true, reject: false });
  }

  async server(container: Container): Promise<Server> {
    const { name, isLaurel, probe } = container;
    if (!container.isConfined) throw new Error(`${name} may write its root, or has capabilities`);

    const address = this.network.addressOf(name);
    const url = `http://${address}:8080`;
    const programs = dirname(await tool(isLaurel ? "node" : "nginx"));
    const [uid, gid] = container.user.split(":");
    const args = [
      ...["--unshare-user", "--uid", uid, "--gid", gid, "--cap-drop", "ALL", "--die-with-parent"],
      ...["--unshare-uts", "--hostname", name],
      ...(await this.rootFlags(container, dirname(programs), address)),
      ...container.command,
    ];

    // In a container it listens on every address, which here would be the host's.
    const listen = container.env.LAUREL_HOST === "0.0.0.0" && { LAUREL_HOST: address };
    const fromEngine = { HOME: "/", PATH: `${programs}:/image-bin:/usr/bin:/bin` };
    const env = { ...fromEngine, ...container.env, ...listen };
    const isReady = () =>
      fetch(`${url}${probe}`).then(
        ({ ok }) => ok,
        () => false,
      );
    return {
      name,
      command: await tool("bwrap"),
      args,
      env,
      url,
      settings: {},
      stopGraceMs: 5000,
      isReady,
    };
  }

  private async rootFlags(container: Container, programs: string, address: string) {
    const mounts = { "/etc": { hosts: this.network.hosts }, ...container.mounts };
    const flags = [
      ...[...HOST_FOLDERS, programs].flatMap((folder) => ["--ro-bind-try", folder, folder]),
      ...["--ro-bind", "/proc", "/proc", "--dev", "/dev"],
      ...["--ro-bind", join(this.dir, "image"), IMAGE.workdir, "--chdir", IMAGE.workdir],
      ...["--symlink", join(IMAGE.workdir, "dist", "laurel.js"), "/image-bin/laurel"],
      ...container.writable.flatMap((folder) => ["--tmpfs", folder]),
    ];

    for (const [target, files] of Object.entries<Files>(mounts)) {
      const folder = await mkdtemp(join(this.dir, "mount-"));
      for (const [name, text] of Object.entries(files)) {
        await writeFile(join(folder, name), withoutDocker(name, text, address));
        flags.push("--ro-bind", join(folder, name), join(target, name));
      }
    }
    return [...flags, "--remount-ro", "/"];
  }
}

/** nginx listens on its own address, and finds the services in /etc/hosts, not in Docker's DNS. */
function withoutDocker(name: string, text: string, address: string): string {
  if (name === "listen.conf") return text.replace("listen 8080", `listen ${address}:8080`);
  return name === "upstreams.conf" ? text.replace(/^resolver .*| resolve\b/gm, "") : text;
}
