import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { cursorAfter } from "../answer/cursors.ts";
import { entriesJson, headerJson, pageJson, type Details, type Fields } from "../answer/json.ts";
import type { EntryPage } from "../read/reader.ts";
import type { RoundView } from "../rounds/round-view.ts";

export const SNAPSHOT_ENTRIES = 100;
const MAX_RENDERINGS = 6;

/** The top of a round with its details, as the copies of this service share it. */
export interface TopPage extends EntryPage {
  details: Details;
  asOf: number;
}

/** One way to ask for the top, ready to send. */
export class Rendering {
  private compressed: Buffer | undefined;

  constructor(
    readonly body: Buffer,
    /** Leaves out `as_of`, so that it changes only when the page does. */
    readonly etag: string,
  ) {}

  get gzipped(): Buffer {
    return (this.compressed ??= gzipSync(this.body));
  }
}

export class Snapshot {
  private readonly renderings = new Map<string, Rendering>();

  constructor(
    readonly view: RoundView,
    readonly top: TopPage,
  ) {}

  render(limit: number, fields: Fields): Rendering {
    const name = `${limit} ${fields}`;
    let rendering = this.renderings.get(name);

    if (!rendering) {
      rendering = this.write(limit, fields);
      if (this.renderings.size < MAX_RENDERINGS) this.renderings.set(name, rendering);
    }
    return rendering;
  }

  markedStale(): Snapshot {
    return this.view.stale ? this : new Snapshot({ ...this.view, stale: true }, this.top);
  }

  private write(limit: number, fields: Fields): Rendering {
    const { view, top } = this;
    const page = { total: top.total, entries: top.entries.slice(0, limit) };
    const entries = entriesJson(view, page, top.details, fields);
    const cursor = cursorAfter(view, page.entries, page.total);

    const timeless = pageJson(headerJson(view, page.total, 0), entries, cursor);
    const etag = `W/"${createHash("sha1").update(timeless).digest("base64url")}"`;
    return new Rendering(
      Buffer.from(pageJson(headerJson(view, page.total, top.asOf), entries, cursor)),
      etag,
    );
  }
}
