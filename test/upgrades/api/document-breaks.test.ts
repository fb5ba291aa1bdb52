// Plants one change at a time in a copy of a released document.
import { expect, test } from "vitest";
import { readDocument } from "../fixture-set.ts";
import { documentBreaks } from "./document-breaks.ts";

const released = await readDocument("0.1.0");

function breaksAfter(change): string[] {
  const document = structuredClone(released);
  const { paths, components } = document;
  const top = paths["/v1/leaderboards/{board_id}/{round_id}/top"].get;

  change({
    ...components.schemas,
    document,
    top,
    query: Object.fromEntries(top.parameters.map((parameter) => [parameter.name, parameter])),
  });
  return documentBreaks(released, document);
}

const BREAKS = {
  "/v1/scores: is gone": ({ document }) => delete document.paths["/v1/scores"],
  "{board_id} patch: is gone": ({ document }) =>
    delete document.paths["/v1/boards/{board_id}"].patch,
  "round.settled: is gone": ({ document }) => delete document.webhooks["round.settled"],
  "schema Bucket: is gone": ({ document }) => delete document.components.schemas.Bucket,
  "another operationId": ({ top }) => (top.operationId = "top"),
  "caller anonymous: is gone": ({ top }) => top.security.pop(),
  "caller read key: is gone": ({ top }) => (top.description = "Needs an ingest or admin key."),

  "query limit: is gone": ({ query }) => (query.limit.name = "count"),
  "query after: is now required": ({ query }) => (query.after.required = true),
  "query zone: is now required": ({ top }) =>
    top.parameters.push({ name: "zone", in: "query", required: true, schema: {} }),
  "limit: has a stricter maximum": ({ query }) => query.limit.schema.maximum--,
  "limit: has a stricter minimum": ({ query }) => query.limit.schema.minimum++,
  "limit: has a stricter multipleOf": ({ query }) => (query.limit.schema.multipleOf = 5),
  "limit: has another default": ({ query }) => query.limit.schema.default--,
  "fields: has a stricter pattern": ({ query: { fields } }) =>
    (fields.schema.pattern = fields.schema.pattern.replaceAll("|tier", "")),

  "now needs a body": ({ document }) =>
    (document.paths["/v1/boards/{board_id}"].put.requestBody.required = true),
  "body.scores[].version: is gone": ({ Score }) => delete Score.properties.version,
  "scores[].event_id: is now required": ({ Score }) => Score.required.push("event_id"),
  "scores[].score: can no longer be any number": ({ Score }) =>
    (Score.properties.score.type = "integer"),
  "user_id: can no longer be any integer": ({ Score }) => Score.properties.user_id.anyOf.pop(),
  "notify: can no longer be any null": ({ RoundRequest }) =>
    RoundRequest.properties.notify.type.pop(),
  "scores: has a stricter maxItems": ({ ScoresRequest }) =>
    ScoresRequest.properties.scores.maxItems--,
  'body.keep: can no longer be "sum"': ({ BoardRequest }) =>
    BoardRequest.properties.keep.anyOf[0].enum.pop(),
  "timezone: can no longer be any string": ({ BoardRequest }) =>
    (BoardRequest.properties.timezone.anyOf[0].enum = ["UTC"]),
  "attributes.*: has a stricter maxLength": ({ Attributes }) =>
    (Attributes.additionalProperties.anyOf[0].maxLength = 10),
  "attributes: no longer has fields of any name": ({ Attributes }) =>
    (Attributes.additionalProperties = false),

  "top get 304: is gone": ({ top }) => delete top.responses[304],
  "429 header Retry-After: is gone": ({ top }) => delete top.responses[429].headers,
  "404 code board_not_found: is gone": ({ top }) => (top.responses[404].description = "`gone`"),
  "200 application/json: is gone": ({ top }) => (top.responses[200].content = { "text/csv": {} }),
  "200.items[].tier: is gone": ({ Entry }) => delete Entry.properties.tier,
  "200.next_cursor: may now be missing": ({ Page }) => Page.required.pop(),
  "200.stale: can now be any null": ({ Page }) =>
    (Page.properties.stale.type = ["boolean", "null"]),
  "200.total: can now be any number": ({ Page }) => (Page.properties.total.type = "number"),
  '200.status: can no longer be "settled"': ({ Page }) => Page.properties.status.enum.pop(),
  "as_of: is no longer of format date-time": ({ Page }) => delete Page.properties.as_of.format,
  "body.timestamp: is gone": ({ RoundSettledEvent }) =>
    delete RoundSettledEvent.properties.timestamp,
};

test.each(Object.entries(BREAKS))("finds: %s", (line, change) => {
  expect(breaksAfter(change)).toContainEqual(expect.stringContaining(line));
});

test("allows what only adds or widens", () => {
  const breaks = breaksAfter(({ document, top, query, Board, BoardRequest, Page, Score }) => {
    document.paths["/v1/teams"] = { get: top };
    top.parameters.push({ name: "zone", in: "query", required: false, schema: {} });
    top.responses[410] = { description: "`gone`" };
    top.summary = "In other words";
    query.limit.schema.maximum++;
    query.fields.schema.pattern = query.fields.schema.pattern.replaceAll("|tier", "|team|tier");
    delete query.after.schema.maxLength;

    for (const { enum: rules } of [Board.properties.keep, BoardRequest.properties.keep.anyOf[0]]) {
      rules.push("mean");
    }
    Score.properties.team = { type: "string" };
    Score.properties.subscore.anyOf[0].type = "number";
    Score.required.pop();
    Page.properties.zone = { type: "string" };
    Page.required.push("zone");
  });

  expect(breaks).toEqual([]);
});
