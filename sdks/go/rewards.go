package laurel

import (
	"context"
	"fmt"
)

// Rewards is the whole list of one revision of a settled round.
type Rewards struct {
	Revision int64

	// Items holds each player's tier. An empty Tier is one that a revision has taken away.
	Items []Reward
}

// Rewards pages through a settled round's rewards. If the round is revised meanwhile it starts
// again, so the list is always that of a single revision.
//
// That revision is minRevision or a later one. Give the revision of the webhook that you are
// handling, or 0 for whichever there is. Set each payout to the item's tier; never add to it.
func (l Leaderboard) Rewards(ctx context.Context, minRevision int64) (*Rewards, error) {
	for attempt := 1; ; attempt++ {
		rewards, err := l.rewardsOfOneRevision(ctx, minRevision)

		mayPass := HasCode(err, CodeConflict) || (minRevision > 0 && HasCode(err, CodeRoundNotSettled))
		if !mayPass || attempt >= l.client.config.Attempts {
			return rewards, err
		}
		if stopped := sleep(ctx, backoff(attempt, 0)); stopped != nil {
			return nil, fmt.Errorf("%w, after %w", stopped, err)
		}
	}
}

func (l Leaderboard) rewardsOfOneRevision(ctx context.Context, minRevision int64) (*Rewards, error) {
	var items []Reward

	for next := l.with("limit", maxPageItems); ; {
		page, err := read[rewardList](ctx, next, nil, "rewards")
		if err != nil {
			return nil, err
		}
		if page.Revision < minRevision {
			detail := fmt.Sprintf("the rewards are of revision %d, not yet of %d", page.Revision, minRevision)
			return nil, &Error{Code: CodeConflict, Detail: detail}
		}

		items = append(items, page.Items...)
		if page.NextCursor == "" {
			return &Rewards{Revision: page.Revision, Items: items}, nil
		}
		next = next.with("cursor", page.NextCursor)
	}
}
