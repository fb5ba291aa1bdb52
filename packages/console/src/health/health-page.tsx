import { Alert, Badge, Group, SimpleGrid, Stack } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Chart } from "../charts/chart.tsx";
import { Figure } from "../display/figure.tsx";
import { formatCount, formatNumber, formatTime, formatWait } from "../display/format.ts";
import { Loaded } from "../display/loaded.tsx";
import { PageHeading } from "../display/page-heading.tsx";
import { Panel } from "../display/panel.tsx";
import { NOTABLE_LAG_SECONDS } from "../rounds/use-lag.ts";
import { useSession } from "../session/session.ts";
import { type Sample, withReading } from "./samples.ts";
import { StuckRounds } from "./stuck-rounds.tsx";
import { warningsOf } from "./warnings.ts";
import { WorkInHand } from "./work-in-hand.tsx";

const REFRESH_MS = 2000;
const STORE_NAMES = {
  kafka: "Kafka",
  mysql: "MySQL",
  redis: "Ranking store",
  clickhouse: "ClickHouse",
};
const STATE_COLORS = { up: "laurel", down: "red.9", off: "gray" };

interface KeepingProps {
  name: string;
  lagSeconds?: number | null;
  /** How many settled rounds it has yet to take. */
  rounds?: number;
}

function describeKeeping({ lagSeconds, rounds }: KeepingProps): [color: string, words: string] {
  if (lagSeconds == null) return ["gray", "cannot be measured"];
  if (lagSeconds >= NOTABLE_LAG_SECONDS) return ["orange", `is ${formatWait(lagSeconds)} behind`];
  return rounds ? ["orange", `is ${formatCount(rounds, "round")} behind`] : ["laurel", "keeps up"];
}

/** Every store can be up while a service that fills one stands still. */
function Keeping(props: KeepingProps): ReactNode {
  const [color, words] = describeKeeping(props);

  return (
    <Badge role="listitem" variant="dot" size="lg" fz="xs" color={color}>
      {props.name} {words}
    </Badge>
  );
}

function Stores({ latest }: { latest: Sample }): ReactNode {
  return (
    <Group gap="xs" role="list" aria-label="Stores and services">
      {Object.entries(STORE_NAMES).map(([store, name]) => {
        const state = latest.health.stores[store as keyof typeof STORE_NAMES];
        return (
          <Badge
            key={store}
            role="listitem"
            variant={state === "down" ? "filled" : "dot"}
            size="lg"
            fz="xs"
            color={STATE_COLORS[state]}
          >
            {name} is {state}
          </Badge>
        );
      })}
      <Keeping name="Settlement" lagSeconds={latest.health.lag_seconds} />
      {latest.health.stores.clickhouse !== "off" && (
        <Keeping
          name="The sync"
          lagSeconds={latest.health.sync_lag_seconds}
          rounds={latest.health.sync_backlog}
        />
      )}
    </Group>
  );
}

function Figures({ latest: { health, scoresPerSecond } }: { latest: Sample }): ReactNode {
  // The API gives 0 for what it could not count, which would look like good news.
  const { mysql, kafka } = health.stores;
  const counted = mysql === "up" ? health : undefined;
  const lag = kafka === "up" ? counted?.lag_records : undefined;

  return (
    <SimpleGrid cols={{ base: 2, md: 4 }} spacing={{ base: "xs", sm: "md" }}>
      <Figure label="Scores a second" value={formatNumber(scoresPerSecond)}>
        {formatNumber(counted?.scores_applied)} applied in all
      </Figure>
      <Figure label="Consumer lag" value={formatNumber(lag)}>
        Records not yet applied
      </Figure>
      <Figure label="Webhook backlog" value={formatNumber(counted?.webhook_backlog)}>
        Deliveries still to succeed
      </Figure>
      <Figure label="Dead letters" value={formatNumber(counted?.dead_letters)}>
        {health.dead_letters > 0 ? (
          <Badge color="red">See laurel dead-letters</Badge>
        ) : (
          "Records that could not be read"
        )}
      </Figure>
    </SimpleGrid>
  );
}

function Readings({ samples }: { samples: Sample[] }): ReactNode {
  const latest = samples.at(-1)!;
  const times = samples.map(({ health }) => formatTime(health.as_of));
  const { partitions, lag_records } = latest.health;
  const isCaughtUp = partitions.length > 0 && lag_records === 0;

  return (
    <>
      <Stores latest={latest} />
      <StuckRounds health={latest.health} />
      {warningsOf(latest.health).map((warning, index) => (
        <Alert key={index} color="red" icon={<TriangleAlert />} py="xs">
          {warning}
        </Alert>
      ))}
      <Figures latest={latest} />
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <Panel title="Scores applied" description="Each second, since this page was opened.">
          <Chart
            label="Scores applied a second"
            type="line"
            heading="Time"
            height={200}
            categories={times}
            series={[
              { name: "Scores a second", values: samples.map((sample) => sample.scoresPerSecond) },
            ]}
          />
        </Panel>
        <Panel
          title="Lag by partition"
          description={
            isCaughtUp
              ? "Every partition is up to date."
              : "Records that settlement has yet to apply."
          }
        >
          <Chart
            label="Lag by partition"
            type="bar"
            heading="Partition"
            height={200}
            categories={partitions.map(({ partition }) => String(partition))}
            series={[{ name: "Records", values: partitions.map((one) => one.lag_records) }]}
          />
        </Panel>
        <WorkInHand health={latest.health} />
      </SimpleGrid>
    </>
  );
}

export function HealthPage(): ReactNode {
  const { laurel } = useSession();
  const cache = useQueryClient();

  const query = useQuery({
    queryKey: ["health"],
    queryFn: async ({ queryKey, signal }): Promise<Sample[]> =>
      withReading(cache.getQueryData(queryKey) ?? [], await laurel.health({ signal })),
    refetchInterval: REFRESH_MS,
    gcTime: 0,
  });

  return (
    <Stack>
      <PageHeading title="Health" description="How the stores and settlement are keeping up." />
      <Loaded query={query}>{(samples) => <Readings samples={samples} />}</Loaded>
    </Stack>
  );
}
