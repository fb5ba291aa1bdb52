import { approvalOf, approvedRevision, holdFor, isHeld } from "@laurel/shared/ledger";
import fc from "fast-check";
import { expect, test } from "vitest";
import { owedTo } from "./announcer.ts";
import { eventOfDelivery, storedEvents } from "./events.ts";

const BOTH = ["round.settled", "round.in_review"];

const webhookOf = (events, current?, now = 0) => ({
  ...{ webhookId: "payouts", createdAt: 0, since: 0 },
  ...storedEvents(events, current, now),
});

const told = (webhook, round, revisions) =>
  revisions
    .flatMap((revision) => owedTo(webhook, round, revision))
    .map(({ deliveryId, revision }) => `${eventOfDelivery(deliveryId)} ${revision}`);

test("a revision is announced as settled when it becomes payable, and never if overtaken first", () => {
  const steps = fc.array(fc.constantFrom("revise held", "revise unheld", "approve"));

  fc.assert(
    fc.property(steps, (steps) => {
      const [round, revisions] = [{ key: "k", approvals: [] }, []];
      const model = { events: [], paid: 0 };

      for (const [at, step] of steps.entries()) {
        if (step === "approve" && model.paid === revisions.length) continue;

        if (step === "approve") round.approvals.push({ revision: revisions.length, at });
        else {
          const hold = holdFor(step === "revise held" ? { seconds: null } : null, revisions);
          revisions.push({ revision: revisions.length + 1, settledAt: at, ...hold });
        }

        if (step !== "revise held") model.paid = revisions.length;
        model.events.push(`${BOTH[Number(step === "revise held")]} ${revisions.length}`);

        const shown = { round, result: revisions.at(-1) };
        expect(approvedRevision(shown)).toBe(model.paid);
        expect(isHeld(shown)).toBe(model.paid < revisions.length);
      }

      expect(told(webhookOf(BOTH), round, revisions).sort()).toEqual(model.events.toSorted());
      expect(told(webhookOf([BOTH[0]]), round, revisions)).toEqual(
        model.events.filter((event) => event.startsWith(BOTH[0])),
      );
    }),
  );
});

test("a webhook is owed the events that happen after it began to take them", () => {
  const round = { key: "k", approvals: [{ revision: 1, at: 20 }] };
  const held = [{ revision: 1, settledAt: 10, ...holdFor({ seconds: 5 }, []) }];
  const plain = webhookOf([BOTH[0]]);

  expect(plain).not.toHaveProperty("events");
  expect(told({ ...plain, since: 15 }, round, held)).toEqual(["round.settled 1"]);
  expect(told(webhookOf(BOTH, plain, 15), round, held)).toEqual(["round.settled 1"]);
  expect(told(webhookOf([BOTH[0]], webhookOf([BOTH[1]]), 25), round, held)).toEqual([]);
});

test("an approval by a clock that is behind is still announced", () => {
  const revision = { revision: 1, settledAt: 5000, hold: { seconds: null, lastUnheld: 0 } };
  const round = { key: "k", approvals: [approvalOf(revision, 1000)] };

  expect(told(webhookOf(BOTH, undefined, 2000), round, [revision])).toContain("round.settled 1");
});
