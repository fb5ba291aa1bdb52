import { readdir, stat, statfs } from "node:fs/promises";
import { totalmem } from "node:os";
import { join } from "node:path";
import { mysqlSettings } from "@laurel/shared/config";
import { Ledger } from "@laurel/shared/ledger";

const MIB = 2 ** 20;
const POOL_CHUNK_MIB = 128;
const MAX_POOL_MIB = 4096;
const MIN_REDO_MIB = 64;

/** How much memory and redo log a local MySQL gets. */
export class MysqlSizes {
  private startRedoMib = MIN_REDO_MIB;
  private redoMib = MIN_REDO_MIB;

  constructor(
    private readonly dir: string,
    private readonly url: string,
  ) {}

  async flags(): Promise<string[]> {
    this.startRedoMib = await this.wantedRedoMib();
    return [
      `--innodb-buffer-pool-size=${poolMib()}M`,
      `--innodb-redo-log-capacity=${this.startRedoMib}M`,
    ];
  }

  /** Each start goes back to the size in the flags. */
  noteStart(): void {
    this.redoMib = this.startRedoMib;
  }

  /** MySQL writes out its whole redo log at once. So it starts small, and grows with the tables. */
  async growRedoLog(): Promise<void> {
    const wanted = await this.wantedRedoMib();
    if (wanted <= this.redoMib) return;

    const ledger = new Ledger(mysqlSettings({ LAUREL_MYSQL_URL: this.url }));
    await ledger
      .run("SET GLOBAL innodb_redo_log_capacity = ?", [wanted * MIB])
      .finally(() => ledger.close());
    this.redoMib = wanted;
  }

  /** A few times the tables, up to half the pool if the disk has room. */
  private async wantedRedoMib(): Promise<number> {
    const disk = await statfs(this.dir);
    const most = Math.min(poolMib() / 2, (disk.bavail * disk.bsize) / MIB / 10);
    const forTables = 4 * (await this.tablesMib());

    return Math.max(MIN_REDO_MIB, 2 ** Math.floor(Math.log2(Math.min(forTables, most))));
  }

  private async tablesMib(): Promise<number> {
    const folder = join(this.dir, "data", "laurel");
    const files = await readdir(folder).catch(() => []);
    const sizes = await Promise.all(files.map((file) => stat(join(folder, file))));
    return sizes.reduce((sum, { size }) => sum + size, 0) / MIB;
  }
}

/** A quarter of the memory. */
function poolMib(): number {
  const memoryMib = Math.min(totalmem(), process.constrainedMemory() || Infinity) / MIB;
  const chunks = Math.max(1, Math.floor(memoryMib / 4 / POOL_CHUNK_MIB));
  return Math.min(chunks * POOL_CHUNK_MIB, MAX_POOL_MIB);
}
