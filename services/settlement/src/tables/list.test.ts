// `npx vitest run --update services/settlement/src/tables` writes the two files for Vitess.
import { format } from "prettier";
import { expect, test } from "vitest";
import { MIGRATIONS } from "../../../../packages/shared/src/ledger/migrations/index.ts";
import { TABLES } from "./list.ts";

const created = MIGRATIONS.flatMap(({ statements }) => statements).flatMap((statement) => {
  const [, name] = /^CREATE TABLE IF NOT EXISTS (\w+)/.exec(statement) ?? [];
  const has = (column) => new RegExp(`^\\s*${column} `, "m").test(statement);
  return name ? { name, has, ...TABLES[name] } : [];
});
const namesOf = (tables) => tables.map(({ name }) => name);

test("the list has each table that the migrations make, and no other", () => {
  expect(Object.keys(TABLES).sort()).toEqual(namesOf(created).sort());
});

test("a table that names players says how they are erased, and is verified", () => {
  const personal = created.filter(({ has }) => has("user_id"));

  expect(namesOf(personal.filter(({ erased, verifiedBy }) => !erased || !verifiedBy))).toEqual([]);
});

test("a table that names rounds says how they are deleted", () => {
  expect(namesOf(created.filter(({ has, deleted }) => has("round_key") && !deleted))).toEqual([]);
});

test("a table has the columns that its rules go by", () => {
  const columnsFor = {
    "by shard": ["round_key", "shard", "user_id"],
    "by round": ["round_key"],
    "by draft": ["round_key", "draft"],
    emptied: ["round_key"],
  };

  for (const { name, has, erased, archived, deleted, shardedBy } of created) {
    const columns = [erased, archived, deleted].flatMap((rule) => columnsFor[rule] ?? []);
    expect(
      [...columns, shardedBy].filter((column) => column && !has(column)),
      name,
    ).toEqual([]);
  }
});

test("the files for Vitess follow from the list", async () => {
  const sharded = Object.entries(TABLES).filter(([, { shardedBy }]) => shardedBy);
  const expectFile = async (name, json) =>
    expect(
      await format(JSON.stringify(json), { parser: "json", printWidth: 100 }),
    ).toMatchFileSnapshot(`../../../../deploy/vitess/${name}.json`);

  const tables = sharded.map(([name, { shardedBy: column }]) => [
    name,
    { column_vindexes: [{ column, name: "hash" }] },
  ]);
  await expectFile("vschema", {
    sharded: true,
    vindexes: { hash: { type: "xxhash" } },
    tables: {
      ...Object.fromEntries(tables),
      schema_migration: { type: "reference" },
      schema_owner: { type: "reference" },
    },
  });
  await expectFile("routing-rules", {
    rules: sharded.map(([name]) => ({
      from_table: `laurel.${name}`,
      to_tables: [`laurel_rounds.${name}`],
    })),
  });
});
