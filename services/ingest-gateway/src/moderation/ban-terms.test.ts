import { expect, test } from "vitest";
import { banTerms, liftingTerms } from "./ban-terms.ts";

const NOW = 10_000;
const done = (terms) => ({ ...terms, reviseFrom: null });
const reaching = done(banTerms(undefined, { since: 500 }, NOW));

test("a ban that is sent again keeps its reach, and revises nothing", () => {
  expect(banTerms(reaching, { reason: "bot" }, NOW)).toMatchObject({
    since: 500,
    reviseFrom: null,
  });
});

test("a ban whose reach shrinks revises the rounds that it gives up", () => {
  expect(banTerms(reaching, { since: 900 }, NOW)).toMatchObject({ since: 900, reviseFrom: 500 });
});

test("a lifting revises back what the ban reached, also when it is repeated or follows an expiry", () => {
  expect(liftingTerms(liftingTerms(reaching)).reviseFrom).toBe(500);
  expect(liftingTerms({ ...reaching, state: "lifted" }).reviseFrom).toBe(500);
  expect(liftingTerms(done(liftingTerms(reaching))).reviseFrom).toBeNull();
});

test("a reach that lies ahead, or an expiry that has passed, is refused", () => {
  expect(() => banTerms(undefined, { since: 2 * NOW }, NOW)).toThrow("since: must not lie ahead");
  expect(() => banTerms(undefined, { expires_at: NOW }, NOW)).toThrow("expires_at: must lie ahead");
});

test("a second ban keeps the first one's reason, unless it gives one or that ban was lifted", () => {
  const first = banTerms(undefined, { reason: "bot" }, NOW);

  expect(banTerms(first, {}, NOW).reason).toBe("bot");
  expect(banTerms(first, { reason: "spam" }, NOW).reason).toBe("spam");
  expect(banTerms(first, { reason: null }, NOW).reason).toBeNull();
  expect(banTerms(liftingTerms(first), {}, NOW).reason).toBeNull();
});
