import type { Preview, Round } from "@laurel/client";
import { Button, Checkbox, Group, Modal, Stack, Text } from "@mantine/core";
import { randomId, useInputState } from "@mantine/hooks";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useRef, useState } from "react";
import { Facts } from "../display/facts.tsx";
import { Loaded } from "../display/loaded.tsx";
import { Refusal } from "../display/problem.tsx";
import { useChange } from "../display/use-change.ts";
import type { PlayerProps } from "../players/player-standing.tsx";
import { useRound } from "../rounds/queries.ts";
import { useSession } from "../session/session.ts";
import {
  describeChange,
  type Draft,
  DraftForm,
  effectOf,
  emptyDraft,
} from "./correction-draft.tsx";
import { CorrectionPreview } from "./correction-preview.tsx";
import { untilVisible } from "./until-visible.ts";

interface ReviewProps extends PlayerProps {
  draft: Draft;
  onBack: () => void;
  onDone: () => void;
}

function changesPlaces({ players }: Preview): boolean {
  return players.some(({ before, after }) => JSON.stringify(before) !== JSON.stringify(after));
}

function consequenceIn(round: Round, preview: Preview | undefined): string {
  if (preview && !changesPlaces(preview)) return "This changes no rank, score or reward.";

  return round.status === "settled"
    ? `This publishes revision ${round.revision + 1}. Ranks and rewards may move.`
    : "This changes the live standings.";
}

function describeOutcome(revisionBefore: number, revision: number, preview?: Preview): string {
  if (revision > revisionBefore) return `Applied. The round is at revision ${revision}.`;
  if (revision > 0) return "The standings are as they were, so no revision was made.";
  return preview && !changesPlaces(preview) ? "Applied. No rank or score changed." : "Applied.";
}

function Review({ board, round: openedOn, userId, draft, onBack, onDone }: ReviewProps): ReactNode {
  const { laurel } = useSession();
  const cache = useQueryClient();
  // One id for every attempt, so that trying again after an error applies it once.
  const [id] = useState(() => randomId("console-"));
  const [addsPlayer, setAddsPlayer] = useInputState(false);
  const { board_id, round_id } = openedOn;
  // It may settle, or be revised, while this is open.
  const round = useRound(board_id, round_id).data ?? openedOn;
  const leaderboard = laurel.leaderboard(board_id, round_id);
  const reason = draft.reason.trim();
  const effect = effectOf(draft, board, userId);

  const preview = useQuery({
    queryKey: ["preview", id, round.revision],
    queryFn: ({ signal }) => leaderboard.preview(effect, { signal }),
  });
  const mayBeStranger = preview.data ? preview.data.unknown.length > 0 : preview.isError;
  const isStranger = draft.change === "replace" && mayBeStranger;
  // An attempt that got no answer may have made the revision that the next one finds.
  const revisionBefore = useRef<number>(undefined);

  async function apply(): Promise<string> {
    revisionBefore.current ??= round.revision;
    const { receipt } = await laurel.scores.correct({ ...effect, id, board_id, round_id, reason });
    const { revision } = await untilVisible(() => leaderboard.user(userId, { after: receipt }));

    void cache.invalidateQueries({ queryKey: ["results", board_id] });
    return describeOutcome(revisionBefore.current, revision, preview.data);
  }
  const applying = useChange(`Correction of ${userId}`, apply, onDone);

  return (
    <Stack>
      <Facts
        facts={[
          ["Player", userId],
          ["Round", round_id],
          ["Change", describeChange(draft, board)],
          ["Reason", reason],
        ]}
      />
      <Loaded query={preview}>
        {(found) => <CorrectionPreview board={board} preview={found} />}
      </Loaded>
      {isStranger && (
        <Checkbox
          label="Add them if they are a new player"
          checked={addsPlayer}
          onChange={setAddsPlayer}
        />
      )}
      <Text size="sm" role="status">
        {applying.isPending ? "Waiting for it to show." : consequenceIn(round, preview.data)}
      </Text>
      <Refusal error={applying.error} />
      <Group justify="flex-end" gap="xs">
        {/* The button that had the focus is gone. A stray Enter here only goes back. */}
        <Button variant="default" autoFocus onClick={applying.isPending ? onDone : onBack}>
          {applying.isPending ? "Carry on meanwhile" : "Back"}
        </Button>
        <Button
          color="red.9"
          disabled={!applying.isPending && (preview.isPending || (isStranger && !addsPlayer))}
          loading={applying.isPending}
          onClick={applying.start}
        >
          Apply correction
        </Button>
      </Group>
    </Stack>
  );
}

function Steps(props: PlayerProps & { onDone: () => void }): ReactNode {
  const [draft, setDraft] = useState(emptyDraft(props.board));
  const [reviewing, setReviewing] = useState(false);

  function review(typed: Draft): void {
    setDraft(typed);
    setReviewing(true);
  }

  if (reviewing) return <Review {...props} draft={draft} onBack={() => setReviewing(false)} />;
  return <DraftForm board={props.board} draft={draft} onReview={review} />;
}

export function CorrectButton({ board, round, userId }: PlayerProps): ReactNode {
  // The page may move on to the next round meanwhile; the correction stays with this one.
  const [target, setTarget] = useState<Round>();
  const close = (): void => setTarget(undefined);

  return (
    <>
      <Button
        size="xs"
        variant="default"
        disabled={round.archived}
        onClick={() => setTarget(round)}
      >
        Correct
      </Button>
      <Modal title="Correct a result" size="lg" opened={Boolean(target)} onClose={close}>
        {target && <Steps board={board} round={target} userId={userId} onDone={close} />}
      </Modal>
    </>
  );
}
