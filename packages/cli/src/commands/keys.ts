import type { Key, OwnKey, Role } from "@laurel/client";
import { ROLES } from "@laurel/shared/contracts";
import { Command, Option } from "commander";
import { time } from "../arguments.ts";
import { clientCommand, withLaurel, type ConnectionOptions } from "../connection.ts";
import { jsonOption, printJson, printListing, shortTime } from "../terminal/listing.ts";
import type { Listing, ListingOptions } from "../terminal/listing.ts";
import { quoted } from "../terminal/text.ts";

interface CreateOptions extends ConnectionOptions {
  role: Role;
  boards?: string[];
  expiresAt?: Date;
  json?: boolean;
}

const CREATE_EXAMPLE = `keys create "Game A's servers" --role ingest --boards "game-a.*"`;

const KEYS: Listing<Key> = {
  header: ["Key", "Name", "Role", "Boards", "Made (UTC)", "Status"],
  row: (key) => [
    ...[key.key_id, key.name, key.role, key.boards?.join(", ") ?? "all"],
    shortTime(key.created_at),
    statusOf(key),
  ],
  whenEmpty: `No managed keys. Make one: laurel ${CREATE_EXAMPLE}`,
};

export function keysCommand(): Command {
  return new Command("keys")
    .description("list, make or revoke API keys")
    .addCommand(listCommand(), { isDefault: true })
    .addCommand(createCommand())
    .addCommand(revokeCommand())
    .addCommand(ownCommand())
    .addHelpText("after", `\nExamples:\n  laurel keys\n  laurel ${CREATE_EXAMPLE}`);
}

function listCommand(): Command {
  return clientCommand("list", "list the managed keys (the default)", "keys list --all")
    .option("--all", "include revoked keys")
    .addOption(jsonOption())
    .action((options: ConnectionOptions & ListingOptions & { all?: boolean }) =>
      withLaurel(options, (laurel) =>
        printListing(laurel.keys.list({ status: options.all ? "all" : undefined }), KEYS, options),
      ),
    );
}

function createCommand(): Command {
  const role = new Option("--role <role>", "what it may do").choices(ROLES).makeOptionMandatory();

  return clientCommand("create", "make a key, and print its secret", CREATE_EXAMPLE)
    .argument("<name>", "names it in the audit log")
    .addOption(role)
    .option(
      "--boards <list>",
      "limit it to these ids, or prefixes and *, comma-separated",
      patterns,
    )
    .option("--expires-at <time>", "when it stops working; UTC unless it has an offset", time)
    .option("--json", "print the key and its secret as JSON")
    .action((name: string, options: CreateOptions) =>
      withLaurel(options, async (laurel) => {
        const { role, boards, expiresAt: expires_at } = options;
        const key = await laurel.keys.create({ name, role, boards, expires_at });
        if (options.json) return printJson(key);

        // The secret is alone on standard output, for a script to take.
        console.error(`Made ${describe(key)}. Its secret is shown only now:`);
        console.log(key.secret);
      }),
    );
}

function revokeCommand(): Command {
  return clientCommand("revoke", "end a key for good", "keys revoke key_0mp3k2x1c5a81f0d2")
    .argument("<key>", "its id, as `laurel keys` shows it")
    .action((keyId: string, options: ConnectionOptions) =>
      withLaurel(options, async (laurel) => {
        const key = await laurel.keys.get(keyId);
        if (key.revoked_at) return console.log(`Nothing changed: ${keyId} was ${statusOf(key)}.`);

        await laurel.keys.revoke(keyId);
        console.log(`Revoked ${describe(key)}.`);
      }),
    );
}

function ownCommand(): Command {
  return clientCommand("own", "describe the key that this command uses", "keys own").action(
    (options: ConnectionOptions) =>
      withLaurel(options, async (laurel) => console.log(describe(await laurel.keys.own()))),
  );
}

/** The option may be repeated. */
function patterns(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(/[\s,]+/).filter(Boolean)];
}

function describe({ key_id, name, role, boards, expires_at }: OwnKey): string {
  const until = expires_at ? `, until ${shortTime(expires_at)} UTC` : "";
  return `${key_id} ${quoted(name)}: ${role} on ${boards?.join(", ") ?? "all boards"}${until}`;
}

function statusOf({ revoked_at, expires_at }: Key): string {
  if (revoked_at) return `revoked ${shortTime(revoked_at)} UTC`;
  if (!expires_at) return "works";

  const verb = Date.parse(expires_at) > Date.now() ? "works until" : "expired";
  return `${verb} ${shortTime(expires_at)} UTC`;
}
