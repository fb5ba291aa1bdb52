package laurel_test

import (
	"context"
	"log"
	"net/http"
	"os"
	"time"

	"laurel"
)

// A real program makes this once, with laurel.New.
var client *laurel.Client

func ExampleQueue() {
	queue, err := client.NewQueue(laurel.QueueConfig{
		OnUndelivered: func(u laurel.Undelivered) {
			log.Printf("score of %q not delivered: %v", u.Result.UserID, u.Err)
		},
	})
	if err != nil {
		log.Fatal(err)
	}

	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()

	// On a board with a schedule, the time at which it is added picks the round.
	if err := queue.Add(ctx, laurel.Result{BoardID: "arena", UserID: "ana", Score: 9120}); err != nil {
		log.Print(err)
	}

	// Before the server exits.
	if err := queue.Close(ctx); err != nil {
		log.Print(err)
	}
}

func ExampleWebhookVerifier() {
	verifier, err := laurel.NewWebhookVerifier(os.Getenv("WEBHOOK_SECRET"))
	if err != nil {
		log.Fatal(err)
	}

	http.HandleFunc("POST /laurel", func(w http.ResponseWriter, r *http.Request) {
		event, err := verifier.Verify(r)
		if err != nil {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		if event.Type != laurel.EventRoundSettled {
			return
		}

		round := event.Data
		rewards, err := client.Leaderboard(round.BoardID, round.RoundID).Rewards(r.Context(), round.Revision)
		if err != nil {
			// Laurel calls again until it gets a 2xx.
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}

		// In one transaction, and unless you have paid a later revision, set each payout to its tier.
		for _, reward := range rewards.Items {
			log.Printf("revision %d: %q holds tier %q", rewards.Revision, reward.UserID, reward.Tier)
		}
	})
}
