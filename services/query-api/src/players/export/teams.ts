// The teams that the player's results belong to, in every team round.
import { memberOf, roundsWithMember, SELECT_MEMBERS, type MemberRow } from "@laurel/shared/ledger";
import { namesOf, scoreFields, type Line, type Subject } from "./subject.ts";

export async function* teamLines(subject: Subject): AsyncGenerator<Line[]> {
  const { stores, userId } = subject;
  const found = (await roundsWithMember(stores.ledger, userId)).map((roundKey) => ({ roundKey }));

  for (const [, { round }] of await subject.withRounds(found)) {
    const rows = await stores.ledger.rows<MemberRow>(
      `${SELECT_MEMBERS} WHERE round_key = ? AND user_id = ?`,
      [round.key, userId],
    );
    yield rows.map((row) => ({
      type: "team",
      ...namesOf(round),
      team: row.team,
      ...scoreFields(memberOf(round, row), round.rules.decimals),
    }));
  }
}
