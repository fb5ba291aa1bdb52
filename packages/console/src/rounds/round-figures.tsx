import type { Board, Page, Round } from "@laurel/client";
import { Progress, SimpleGrid } from "@mantine/core";
import { useInterval } from "@mantine/hooks";
import { type ReactNode, useState } from "react";
import { Figure } from "../display/figure.tsx";
import {
  formatCountdown,
  formatDateTime,
  formatMoment,
  formatNumber,
  formatScore,
} from "../display/format.ts";
import { nameOf } from "../players/player.tsx";
import { entryNounOf } from "../players/team-members.tsx";
import { useEntries } from "./queries.ts";
import { RoundLink } from "./round-link.tsx";
import { StatusBadge } from "./status-badge.tsx";

const TICK_MS = 250;

function Countdown({ round }: { round: Round }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), TICK_MS, { autoInvoke: true });

  const start = Date.parse(round.starts_at);
  if (now < start) return <Figure label="Starts in" value={formatCountdown(start - now)} />;
  if (!round.ends_at)
    return (
      <Figure label="Ends" value="When closed">
        It has no end time
      </Figure>
    );

  const end = Date.parse(round.ends_at);
  if (now < end) {
    return (
      <Figure label="Ends in" value={<span role="timer">{formatCountdown(end - now)}</span>}>
        <Progress
          mt={6}
          size="sm"
          aria-label="Share of the round gone"
          value={(100 * (now - start)) / (end - start)}
        />
      </Figure>
    );
  }

  const graceMs = Date.parse(round.closes_at ?? round.ends_at) - now;
  if (graceMs <= 0)
    return (
      <Figure label="Ended" value="Settling">
        The last results are being counted
      </Figure>
    );
  return (
    <Figure label="Closes in" value={formatCountdown(graceMs)}>
      Late results are still taken
    </Figure>
  );
}

interface FiguresProps {
  board: Board;
  round: Round;
  top?: Page;
}

function Figures({ board, round, top }: FiguresProps): ReactNode {
  const leader = top?.items[0];

  return (
    <SimpleGrid cols={{ base: 2, md: 4 }} spacing={{ base: "xs", sm: "md" }}>
      <Figure label="Round" value={<RoundLink to={round} />}>
        <StatusBadge round={round} />
      </Figure>
      {round.settled_at ? (
        <Figure label="Revision" value={round.revision}>
          Settled {formatDateTime(round.settled_at)}
        </Figure>
      ) : (
        <Countdown round={round} />
      )}
      <Figure label={`${entryNounOf(board)}s`} value={formatNumber(top?.total ?? round.total)}>
        Since {formatMoment(round.starts_at)}
      </Figure>
      <Figure label="Best score" value={formatScore(leader?.score, board)}>
        {leader && <span className="untrusted">{nameOf(leader)}</span>}
      </Figure>
    </SimpleGrid>
  );
}

function SettledFigures({ board, round }: FiguresProps): ReactNode {
  return <Figures board={board} round={round} top={useEntries(round, 0).data} />;
}

export function RoundFigures(props: FiguresProps): ReactNode {
  return props.round.status === "settled" ? <SettledFigures {...props} /> : <Figures {...props} />;
}
