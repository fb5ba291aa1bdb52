package laurel

import (
	"context"
	"net/http"
	"slices"
	"time"
	"unicode/utf8"
)

// MaxBatch is the most scores or profiles that one request takes. A [Queue] takes any number.
const MaxBatch = 5000

// PostScores posts up to [MaxBatch] scores to one round, named by its own id and not by an alias.
// One bad score refuses them all.
//
// A zero FinishedAt is sent as now, in every attempt alike. Set it yourself if you may post the
// score again later. On a board that keeps a sum, each score needs an EventID.
func (c *Client) PostScores(ctx context.Context, boardID, roundID string, scores ...Score) (*ScoresAccepted, error) {
	now := time.Now()
	scores = slices.Clone(scores)

	for i := range scores {
		score := &scores[i]
		if err := checkIDs(score.UserID, score.EventID); err != nil {
			return nil, err
		}
		if score.FinishedAt.IsZero() {
			score.FinishedAt = now
		}
	}

	body := scoresRequest{BoardID: boardID, RoundID: roundID, Scores: scores}
	return call[ScoresAccepted](ctx, c, http.MethodPost, "/v1/scores", body)
}

// PostMatch posts up to [MaxBatch] results, to any boards. One that is refused refuses them all.
//
// On a board with a schedule a result needs no RoundID: it goes to the round in which it finished.
// FinishedAt and EventID are as for [Client.PostScores].
func (c *Client) PostMatch(ctx context.Context, results ...Result) (*ResultsAccepted, error) {
	now := time.Now()
	results = slices.Clone(results)

	for i := range results {
		if err := results[i].prepare(now); err != nil {
			return nil, err
		}
	}
	return call[ResultsAccepted](ctx, c, http.MethodPost, "/v1/results", resultsRequest{Scores: results})
}

// PutProfiles replaces the nickname, avatar and level of up to [MaxBatch] players.
func (c *Client) PutProfiles(ctx context.Context, profiles ...ProfileUpdate) error {
	for _, profile := range profiles {
		if err := checkIDs(profile.UserID); err != nil {
			return err
		}
	}
	return c.Do(ctx, http.MethodPut, "/v1/profiles", profilesRequest{Profiles: profiles}, nil)
}

func (r *Result) prepare(now time.Time) error {
	if r.FinishedAt.IsZero() {
		r.FinishedAt = now
	}
	return checkIDs(r.UserID, r.EventID)
}

// checkIDs refuses bytes that are not UTF-8. encoding/json would replace them without a word, and
// so could make one id out of two.
func checkIDs(ids ...string) error {
	for _, id := range ids {
		if !utf8.ValidString(id) {
			return invalid("the id %q is not UTF-8", id)
		}
	}
	return nil
}
