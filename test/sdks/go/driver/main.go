// The Go SDK's driver. See ../../drivers.ts.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"time"

	"laurel"
)

type command struct {
	Op            string
	BoardID       string   `json:"board_id"`
	RoundID       string   `json:"round_id"`
	UserID        string   `json:"user_id"`
	UserIDs       []string `json:"user_ids"`
	Scores        json.RawMessage
	After         string
	Segment       []string
	Revision      int64
	Webhook       webhook
	CancelAfterMs time.Duration `json:"cancel_after_ms"`
}

type webhook struct {
	Secret, Body string
	Headers      map[string]string
}

func main() {
	options := parse[struct {
		URL       string
		Keys      []string
		Retries   int
		TimeoutMs time.Duration
	}]([]byte(os.Args[1]))

	client := must(laurel.New(laurel.Config{
		URL:      options.URL,
		Key:      options.Keys[0],
		Attempts: options.Retries + 1,
		Timeout:  options.TimeoutMs * time.Millisecond,
	}))

	for input := json.NewDecoder(os.Stdin); input.More(); {
		var c command
		if err := input.Decode(&c); err != nil {
			log.Fatal(err)
		}

		value, err := run(client, c)
		outcome := map[string]any{"value": value}
		if err != nil {
			outcome = map[string]any{"error": describe(err)}
		}
		fmt.Printf("%s\n", must(json.Marshal(outcome)))
	}
}

func run(client *laurel.Client, c command) (any, error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	if c.CancelAfterMs > 0 {
		time.AfterFunc(c.CancelAfterMs*time.Millisecond, cancel)
	}

	board := client.Leaderboard(c.BoardID, c.RoundID)
	if c.After != "" {
		board = board.After(c.After)
	}
	if c.Segment != nil {
		board = board.InSegment(c.Segment[0], c.Segment[1])
	}

	switch c.Op {
	case "post":
		return client.PostScores(ctx, c.BoardID, c.RoundID, parse[[]laurel.Score](c.Scores)...)
	case "match":
		return client.PostMatch(ctx, parse[[]laurel.Result](c.Scores)...)
	case "queue":
		return queue(ctx, client, c)
	case "round":
		return board.Round(ctx)
	case "top":
		return board.Top(ctx, 100)
	case "entries":
		return entries(ctx, board)
	case "player":
		return board.Player(ctx, c.UserID)
	case "around":
		return board.Around(ctx, c.UserID, 1)
	case "lookup":
		return board.Lookup(ctx, c.UserIDs...)
	case "cohort":
		return board.Cohort(ctx, c.UserID)
	case "rewards":
		rewards, err := board.Rewards(ctx, c.Revision)
		if err != nil {
			return nil, err
		}
		return map[string]any{"revision": rewards.Revision, "items": rewards.Items}, nil
	case "verify":
		return verify(c.Webhook)
	}
	panic("unknown op " + c.Op)
}

// queue gives the code of each player whose score was not delivered.
func queue(ctx context.Context, client *laurel.Client, c command) (any, error) {
	codes := map[string]any{}
	q := must(client.NewQueue(laurel.QueueConfig{
		Linger:        time.Minute,
		OnUndelivered: func(u laurel.Undelivered) { codes[u.Result.UserID] = describe(u.Err)["code"] },
	}))

	for _, result := range parse[[]laurel.Result](c.Scores) {
		result.BoardID, result.RoundID = c.BoardID, c.RoundID
		if err := q.Add(ctx, result); err != nil {
			return nil, err
		}
	}
	return codes, q.Close(ctx)
}

func entries(ctx context.Context, board laurel.Leaderboard) (all []laurel.Entry, err error) {
	for entry, err := range board.Entries(ctx) {
		if err != nil {
			return nil, err
		}
		all = append(all, entry)
	}
	return all, nil
}

func verify(w webhook) (any, error) {
	request := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(w.Body))
	for name, value := range w.Headers {
		request.Header.Set(name, value)
	}
	return must(laurel.NewWebhookVerifier(w.Secret)).Verify(request)
}

func describe(err error) map[string]any {
	var failure *laurel.Error
	switch {
	case errors.Is(err, context.Canceled):
		return map[string]any{"code": "cancelled"}
	case errors.Is(err, laurel.ErrNotGenuine):
		return map[string]any{"code": "invalid_signature"}
	case errors.As(err, &failure):
		return map[string]any{
			"code":             failure.Code,
			"status":           failure.Status,
			"errors":           failure.Errors,
			"may_have_counted": failure.MayHaveCounted,
		}
	}
	panic(err)
}

func parse[Value any](text []byte) (value Value) {
	err := json.Unmarshal(text, &value)
	return must(value, err)
}

func must[Value any](value Value, err error) Value {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
