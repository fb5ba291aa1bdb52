// This game server posts a week of matches to a league, and prints one player's cohort.
//
// With Laurel running, set LAUREL_URL and LAUREL_API_KEY (an admin key), then:
//
//	go run ./example [BOARD]
package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"net/http"
	"os"
	"time"

	"laurel"
)

const (
	players      = 24
	matchPlayers = 4
	day          = 24 * time.Hour
	roundID      = "week-1"
)

func main() {
	boardID := "weekly-league"
	if len(os.Args) > 1 {
		boardID = os.Args[1]
	}
	if err := run(boardID); err != nil {
		log.Fatal(err)
	}
}

func run(boardID string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()

	client, err := laurel.New(laurel.Config{URL: os.Getenv("LAUREL_URL"), Key: os.Getenv("LAUREL_API_KEY")})
	if err != nil {
		return fmt.Errorf("set LAUREL_URL and LAUREL_API_KEY: %w", err)
	}
	if err := openLeague(ctx, client, boardID); err != nil {
		return err
	}
	if err := queueWeek(ctx, client, boardID); err != nil {
		return err
	}

	// A match that is posted directly counts whole or not at all, and gives a receipt to read by.
	final, err := client.PostMatch(ctx, playMatch(boardID, "final", time.Now(), []int{0, 1, 2, 3})...)
	if err != nil {
		return err
	}
	return showCohort(ctx, client.Leaderboard(boardID, roundID).After(final.Receipts[0].Receipt))
}

// openLeague does what an operator would do once, in the console or with `laurel apply`.
func openLeague(ctx context.Context, client *laurel.Client, boardID string) error {
	board := map[string]any{
		"keep":       "sum",
		"visibility": "public",
		"league": map[string]any{
			"divisions":   []string{"bronze", "silver", "gold"},
			"cohort_size": 8,
			"promote":     2,
			"relegate":    2,
		},
	}
	if err := client.Do(ctx, http.MethodPut, "/v1/boards/"+boardID, board, nil); err != nil {
		return err
	}
	return client.Do(ctx, http.MethodPut, "/v1/boards/"+boardID+"/rounds/"+roundID, nil, nil)
}

// queueWeek has everyone play one match a day.
func queueWeek(ctx context.Context, client *laurel.Client, boardID string) error {
	var added, lost int
	queue, err := client.NewQueue(laurel.QueueConfig{
		OnUndelivered: func(u laurel.Undelivered) {
			lost++
			log.Printf("%s in %s was not delivered: %v", u.Result.UserID, u.Result.EventID, u.Err)
		},
	})
	if err != nil {
		return err
	}

	for daysAgo := 7; daysAgo > 0; daysAgo-- {
		endedAt := time.Now().Add(-time.Duration(daysAgo) * day)
		draw := rand.Perm(players)

		for first := 0; first < players; first += matchPlayers {
			matchID := fmt.Sprintf("day-%d-match-%d", 8-daysAgo, first/matchPlayers+1)
			for _, result := range playMatch(boardID, matchID, endedAt, draw[first:first+matchPlayers]) {
				if err := queue.Add(ctx, result); err != nil {
					return err
				}
				added++
			}
		}
	}

	if err := queue.Close(ctx); err != nil {
		return err
	}
	if lost > 0 {
		return fmt.Errorf("%d of %d results were not delivered", lost, added)
	}
	fmt.Printf("Posted %d results to %s/%s.\n", added, boardID, roundID)
	return nil
}

// playMatch names each result after its match, so it counts once however often it is sent.
func playMatch(boardID, matchID string, endedAt time.Time, lineup []int) []laurel.Result {
	var results []laurel.Result
	for _, player := range lineup {
		results = append(results, laurel.Result{
			BoardID:    boardID,
			RoundID:    roundID,
			UserID:     fmt.Sprintf("player-%d", player+1),
			Score:      float64(1 + rand.IntN(100)),
			EventID:    matchID,
			FinishedAt: endedAt,
		})
	}
	return results
}

func showCohort(ctx context.Context, week laurel.Leaderboard) error {
	cohort, err := week.Cohort(ctx, "player-1")
	// Scores count at once, but a round may take a few seconds to start placing its players.
	for err == nil && cohort.CohortID == "" {
		time.Sleep(250 * time.Millisecond)
		cohort, err = week.Cohort(ctx, "player-1")
	}
	if err != nil {
		return err
	}

	fmt.Printf("player-1 is in cohort %s:\n", cohort.CohortID)
	for _, entry := range cohort.Items {
		fmt.Printf("%2d. %-10s %4.0f  %s\n", entry.Rank, entry.UserID, entry.Score, entry.Outcome)
	}
	return nil
}
