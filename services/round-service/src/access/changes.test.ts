import { expect, test } from "vitest";
import { detailWithin, webhookChange } from "./changes.ts";

const hookOn = (boardId, host) => ({ webhookId: "pay", url: `https://${host}/`, boardId });
const detailOfMove = (from) =>
  webhookChange("webhook.update", hookOn("a.cup", "new.test"), hookOn(from, "old.test")).detail;

test.each(["b.cup", null])("a webhook's past on %s is not told to a key beyond it", (from) => {
  const detail = detailOfMove(from);

  expect(detailWithin(null, detail).changes.board_id).toEqual({ from, to: "a.cup" });
  expect(detailWithin(["a.*"], detail).host).toBe("new.test");
  expect(JSON.stringify(detailWithin(["a.*"], detail))).not.toMatch(/b\.cup|old\.test/);
});

test.each(["a.league", "a.cup"])("a change from %s, within the limit, is told whole", (from) => {
  expect(detailWithin(["a.*"], detailOfMove(from)).changes.host.from).toBe("old.test");
});
