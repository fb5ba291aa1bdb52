import type { Ledger } from "@laurel/shared/ledger";
import { definitionMessage, type Log, type WebhookDefinition } from "@laurel/shared/log";
import { upTo, type Logger } from "@laurel/shared/runtime";
import type { DefinitionWriter } from "../definitions/writer.ts";
import type { SecretCipher } from "./secret-cipher.ts";
import { encryptAgain } from "./webhook-changes.ts";
import { publishedWebhooks } from "./webhook-store.ts";

interface Parts {
  ledger: Ledger;
  log: Log;
  logger: Logger;
  writer: DefinitionWriter;
  cipher: SecretCipher;
  catchUp(): Promise<unknown>;
}

/** Brings every stored secret under the first key, and takes its earlier forms out of the log. */
export class SecretUpkeep {
  /** By webhook, the oldest version left. It is not stored, as removing one twice does no harm. */
  private readonly oldestKept = new Map<string, number>();

  constructor(private readonly parts: Parts) {}

  async run(): Promise<void> {
    const { ledger, cipher, catchUp } = this.parts;
    await catchUp();

    for (const stored of await publishedWebhooks(ledger)) {
      const isSafe = stored.deletedAt !== null || cipher.isCurrent(stored.secret);
      const webhook = isSafe ? stored : await this.encrypt(stored);
      if (webhook) await this.removeEarlierVersions(webhook);
    }
  }

  private async encrypt({ webhookId }: WebhookDefinition): Promise<WebhookDefinition | undefined> {
    const { writer, cipher, logger } = this.parts;
    const webhook = await writer.write(({ sql }) => encryptAgain(sql, webhookId, cipher));

    if (webhook) logger.info({ webhookId }, "encrypted a webhook's secret");
    else logger.warn({ webhookId }, "no key in LAUREL_ENCRYPTION_KEYS opens a webhook's secret");
    return webhook;
  }

  /** Each version has a key of its own in the log, so compaction alone would keep them all. */
  private async removeEarlierVersions(webhook: WebhookDefinition): Promise<void> {
    const oldest = this.oldestKept.get(webhook.webhookId) ?? 1;
    if (webhook.version <= oldest) return;

    const removals = upTo(webhook.version - oldest).map((index) => ({
      ...definitionMessage({ ...webhook, version: oldest + index }),
      value: null,
    }));
    await this.parts.log.append(removals);
    this.oldestKept.set(webhook.webhookId, webhook.version);
  }
}
