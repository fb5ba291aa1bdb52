import type { Round } from "@laurel/client";
import { Autocomplete, CloseButton, Group, Text } from "@mantine/core";
import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { formatNumber } from "../display/format.ts";
import { useSession } from "../session/session.ts";
import { resultsKey } from "./queries.ts";

/** For each attribute. A smaller segment is reached by typing its name. */
const OFFERED_SEGMENTS = 300;
const SHOWN_SEGMENTS = 50;

interface SegmentPickerProps {
  round: Round;
  /** Such as "country:BR". */
  segment: string | null;
  choose: (segment: string) => void;
}

/** The size of each segment on offer, largest first. They are read each time that the list opens. */
function useSegmentSizes(round: Round, isOpen: boolean): UseQueryResult<[string, number][]> {
  const { laurel } = useSession();
  const leaderboard = laurel.leaderboard(round.board_id, round.round_id);

  async function read({ signal }: { signal: AbortSignal }): Promise<[string, number][]> {
    const lists = (round.rules?.segments ?? []).map(async (attribute) => {
      const { items } = await leaderboard.segments(attribute, { limit: OFFERED_SEGMENTS, signal });
      return items.map(({ value, total }): [string, number] => [`${attribute}:${value}`, total]);
    });
    return (await Promise.all(lists)).flat().sort(([, a], [, b]) => b - a);
  }

  return useQuery({
    queryKey: resultsKey(round, "segments"),
    queryFn: read,
    enabled: isOpen,
  });
}

export function SegmentPicker({ round, segment, choose }: SegmentPickerProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const query = useSegmentSizes(round, typed !== null);
  const sizes = new Map(query.data);
  const attributes = round.rules?.segments ?? [];
  if (attributes.length === 0 && !segment) return null;

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (typed) choose(typed.trim());
      }}
    >
      <Autocomplete
        aria-label="Segment"
        mx="md"
        mb="sm"
        maw={320}
        placeholder={segment ?? `Everyone, or by ${attributes.join(", ")}`}
        value={typed ?? segment ?? ""}
        data={[...sizes.keys()]}
        error={query.error && `The segments cannot be listed. ${query.error.message}`}
        limit={SHOWN_SEGMENTS}
        onChange={setTyped}
        onFocus={() => setTyped("")}
        onBlur={() => setTyped(null)}
        onOptionSubmit={choose}
        renderOption={({ option }) => (
          <Group w="100%" justify="space-between" wrap="nowrap">
            <Text size="sm" style={{ overflowWrap: "anywhere" }}>
              {option.value}
            </Text>
            <Text size="sm" c="dimmed" flex="none">
              {formatNumber(sizes.get(option.value))}
            </Text>
          </Group>
        )}
        rightSection={
          segment && <CloseButton aria-label="Show everyone" onClick={() => choose("")} />
        }
      />
    </form>
  );
}
