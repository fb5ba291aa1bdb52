import { expect, test } from "vitest";
import { faultsOf, settingsOfNewTopic, settingsToPin } from "./topic-settings.ts";
import { ALL_TOPICS } from "./topics.ts";

const MAX_BYTES = 8 * 2 ** 20;

/** A topic as Laurel makes it, but for the values that are pinned on it or come from the broker. */
function topicWith(topic, { pinned = {}, inherited = {}, replicas = 3 } = {}) {
  const own = [...settingsOfNewTopic(topic, replicas, MAX_BYTES), ...Object.entries(pinned)];
  const settings = new Map([
    ...own.map(([name, value]) => [name, { value, isPinned: true }]),
    ...Object.entries(inherited).map(([name, value]) => [name, { value, isPinned: false }]),
  ]);
  return { topic, replicas, settings };
}

function verdictOn(state) {
  const faults = faultsOf(state, MAX_BYTES).map(({ isUnsafe }) =>
    isUnsafe ? "unsafe" : "warning",
  );
  return [faults.join() || "safe", [...settingsToPin(state, MAX_BYTES).values()].join() || "kept"];
}

test.each(ALL_TOPICS)("a new %s topic needs nothing more", (topic) => {
  for (const replicas of [1, 3, 5]) {
    expect(verdictOn(topicWith(topic, { replicas }))).toEqual(["safe", "kept"]);
  }
});

test.each([
  ["scores", "pinned", "compression.type", "zstd", "unsafe", "producer"],
  ["scores", "pinned", "compression.type", "gzip", "safe", "kept"],
  ["scores", "inherited", "compression.type", "producer", "safe", "producer"],
  ["scores", "inherited", "compression.type", "gzip", "safe", "gzip"],
  ["profiles", "inherited", "max.compaction.lag.ms", "86400000", "safe", "86400000"],
  ["scores", "pinned", "cleanup.policy", "compact,delete", "unsafe", "delete"],
  ["scores", "pinned", "retention.ms", "1000", "safe", "kept"],
  ["scores", "inherited", "retention.ms", "1000", "unsafe", "-1"],
  ["scores", "pinned", "retention.bytes", "1000", "warning", "kept"],
  ["scores", "inherited", "retention.bytes", "1000", "unsafe", "-1"],
  ["scores", "pinned", "min.insync.replicas", "1", "unsafe", "2"],
  ["scores", "inherited", "unclean.leader.election.enable", "true", "unsafe", "false"],
  ["scores", "pinned", "max.message.bytes", "1048588", "unsafe", `${MAX_BYTES}`],
  ["scores", "pinned", "max.message.bytes", `${2 * MAX_BYTES}`, "safe", "kept"],
  ["revisions", "pinned", "retention.ms", "1000", "unsafe", "-1"],
  ["revisions", "pinned", "retention.bytes", "1000", "unsafe", "-1"],
  ["profiles", "inherited", "retention.bytes", "1000", "safe", "-1"],
  ["profiles", "pinned", "cleanup.policy", "delete", "unsafe", "compact"],
  ["profiles", "inherited", "max.compaction.lag.ms", "9223372036854775807", "warning", "604800000"],
])("%s with %s %s=%s: %s, %s", (topic, source, setting, value, ...expected) => {
  expect(verdictOn(topicWith(topic, { [source]: { [setting]: value } }))).toEqual(expected);
});

test("a compacted topic that also deletes must keep everything", () => {
  const pinned = { "cleanup.policy": "compact,delete", "retention.ms": "1000" };
  expect(verdictOn(topicWith("definitions", { pinned }))).toEqual(["unsafe", "-1"]);
});

test("two replicas get a warning that no broker can restart", () => {
  expect(faultsOf(topicWith("scores", { replicas: 2 }), MAX_BYTES)).toEqual([
    { isUnsafe: false, text: expect.stringMatching(/broker restarts\. Use 3 replicas/) },
  ]);
});

test("settings that cannot be read get a warning, and are never replaced", () => {
  const hidden = { topic: "scores", replicas: 3, settings: new Map() };
  expect(verdictOn(hidden)).toEqual(["warning", "kept"]);
});
