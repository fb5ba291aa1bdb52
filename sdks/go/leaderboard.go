package laurel

import (
	"context"
	"iter"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

// These name a round in reads. Writes need the round's own id.
const (
	Current     = "current"
	Previous    = "previous"
	LastSettled = "last_settled"
)

const maxPageItems = "1000"

// Leaderboard reads one round of one board, whether it is live, settled or archived. It is a small
// value that never changes: After, InSegment and WithFields each return another.
type Leaderboard struct {
	client           *Client
	boardID, roundID string
	query            url.Values
}

// Leaderboard names a round by its id, or as [Current], [Previous] or [LastSettled].
func (c *Client) Leaderboard(boardID, roundID string) Leaderboard {
	return Leaderboard{client: c, boardID: boardID, roundID: roundID}
}

// After makes reads wait until the write with that receipt shows.
func (l Leaderboard) After(receipt string) Leaderboard {
	return l.with("after", receipt)
}

// InSegment makes reads answer as if the round held only the players with that attribute's value.
func (l Leaderboard) InSegment(attribute, value string) Leaderboard {
	return l.with("segment", attribute+":"+value)
}

// WithFields chooses the fields of each entry by their JSON names, such as "rank" or
// "previous_rank". The others are left zero.
func (l Leaderboard) WithFields(names ...string) Leaderboard {
	return l.with("fields", strings.Join(names, ","))
}

// Round reads the round's times, status and rules.
func (l Leaderboard) Round(ctx context.Context) (*Round, error) {
	path, err := pathOf("v1", "boards", l.boardID, "rounds", l.roundID)
	if err != nil {
		return nil, err
	}
	return call[Round](ctx, l.client, http.MethodGet, path, nil)
}

// Top reads up to 100 leaders, from a snapshot at most 2 s old.
func (l Leaderboard) Top(ctx context.Context, limit int) (*Page, error) {
	return read[Page](ctx, l.with("limit", strconv.Itoa(limit)), nil, "top")
}

// Player reads a player's exact rank. Entry is nil if they have no score.
func (l Leaderboard) Player(ctx context.Context, userID string) (*PlayerRank, error) {
	return read[PlayerRank](ctx, l, nil, "users", userID)
}

// Around reads a player's entry with up to 50 neighbours on each side.
func (l Leaderboard) Around(ctx context.Context, userID string, radius int) (*Page, error) {
	return read[Page](ctx, l.with("radius", strconv.Itoa(radius)), nil, "users", userID, "around")
}

// Lookup reads the entries of up to 1,000 players, such as friends.
func (l Leaderboard) Lookup(ctx context.Context, userIDs ...string) (*Page, error) {
	if err := checkIDs(userIDs...); err != nil {
		return nil, err
	}
	return read[Page](ctx, l, &lookupRequest{UserIDs: append([]string{}, userIDs...)}, "lookup")
}

// Cohort reads the whole group that a player competes in, on a board that is a league.
func (l Leaderboard) Cohort(ctx context.Context, userID string) (*CohortPage, error) {
	return read[CohortPage](ctx, l, nil, "users", userID, "cohort")
}

// Entries yields every entry in order, reading a page at a time. An error ends it. In a live round
// it may miss or repeat a player who moves; a revision of a settled one gives [CodeConflict].
func (l Leaderboard) Entries(ctx context.Context) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for next := l.with("limit", maxPageItems); ; {
			page, err := read[Page](ctx, next, nil, "entries")
			if err != nil {
				yield(Entry{}, err)
				return
			}
			for _, entry := range page.Items {
				if !yield(entry, nil) {
					return
				}
			}
			if page.NextCursor == "" {
				return
			}

			next = next.with("cursor", page.NextCursor)
			// An alias may move on between two pages.
			next.roundID = page.RoundID
		}
	}
}

func (l Leaderboard) with(name, value string) Leaderboard {
	query := url.Values{}
	maps.Copy(query, l.query)
	query.Set(name, value)

	l.query = query
	return l
}

// read gets one of the round's routes, or posts to it if there are players to look up.
func read[Answer any](ctx context.Context, l Leaderboard, lookup *lookupRequest, route ...string) (*Answer, error) {
	path, err := pathOf(append([]string{"v1", "leaderboards", l.boardID, l.roundID}, route...)...)
	if err != nil {
		return nil, err
	}
	if len(l.query) > 0 {
		path += "?" + l.query.Encode()
	}

	if lookup != nil {
		return call[Answer](ctx, l.client, http.MethodPost, path, lookup)
	}
	return call[Answer](ctx, l.client, http.MethodGet, path, nil)
}
