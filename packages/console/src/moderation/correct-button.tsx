import type { Round } from "@laurel/client";
import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { randomId } from "@mantine/hooks";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Facts } from "../display/facts.tsx";
import { Loaded } from "../display/loaded.tsx";
import { Problem } from "../display/problem.tsx";
import type { PlayerProps } from "../players/player-standing.tsx";
import { useSession } from "../session/session.ts";
import {
  describeChange,
  type Draft,
  DraftForm,
  effectOf,
  emptyDraft,
} from "./correction-draft.tsx";
import { CorrectionPreview } from "./correction-preview.tsx";

interface ReviewProps extends PlayerProps {
  draft: Draft;
  onBack: () => void;
  onDone: () => void;
}

function consequenceIn(round: Round): string {
  return round.status === "settled"
    ? `This publishes revision ${round.revision + 1}. Ranks and rewards may move.`
    : "This changes the live standings at once.";
}

function Review({ board, round, userId, draft, onBack, onDone }: ReviewProps): ReactNode {
  const { laurel } = useSession();
  const cache = useQueryClient();
  // One id for every attempt, so that trying again after an error applies it once.
  const [id] = useState(() => randomId("console-"));
  const { board_id, round_id } = round;
  const reason = draft.reason.trim();
  const effect = effectOf(draft, board, userId);

  const preview = useQuery({
    queryKey: ["preview", id],
    queryFn: ({ signal }) => laurel.leaderboard(board_id, round_id).preview(effect, { signal }),
  });

  const applying = useMutation({
    mutationFn: () => laurel.scores.correct({ ...effect, id, board_id, round_id, reason }),
    onSuccess: () => {
      void cache.invalidateQueries({ queryKey: ["results", board_id] });
      onDone();
    },
  });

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
      <Text size="sm">{consequenceIn(round)}</Text>
      <Problem error={applying.error} />
      <Group justify="flex-end" gap="xs">
        {/* The button that had the focus is gone. A stray Enter here only goes back. */}
        <Button variant="default" autoFocus onClick={onBack}>
          Back
        </Button>
        <Button color="red.9" loading={applying.isPending} onClick={() => applying.mutate()}>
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
  const [openedOn, setOpenedOn] = useState<Round>();
  const target = openedOn?.round_id === round.round_id ? round : openedOn;
  const close = (): void => setOpenedOn(undefined);

  return (
    <>
      <Button
        size="xs"
        variant="default"
        disabled={round.archived}
        onClick={() => setOpenedOn(round)}
      >
        Correct
      </Button>
      <Modal title="Correct a result" opened={Boolean(target)} onClose={close}>
        {target && <Steps board={board} round={target} userId={userId} onDone={close} />}
      </Modal>
    </>
  );
}
