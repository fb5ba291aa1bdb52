// Sends scores through the client that oapi-codegen makes, and prints what comes back.
// Its arguments are the URL, a key, a board, a round and the scores.
package main

import (
	"context"
	"encoding/json"
	"log"
	"net/http"
	"os"
	"strconv"

	"sdktests/dist/api"
)

func main() {
	ctx := context.Background()
	url, key, board, round := os.Args[1], os.Args[2], os.Args[3], os.Args[4]

	client := must(api.NewClientWithResponses(url, api.WithRequestEditorFn(
		func(_ context.Context, request *http.Request) error {
			request.Header.Set("Authorization", "Bearer "+key)
			return nil
		})))

	body := api.ScoresRequest{BoardId: board, RoundId: round}
	for _, text := range os.Args[5:] {
		score := api.Score{Score: must(strconv.ParseFloat(text, 64))}
		if err := json.Unmarshal([]byte(strconv.Quote("for"+text)), &score.UserId); err != nil {
			log.Fatal(err)
		}
		body.Scores = append(body.Scores, score)
	}
	receipt := must(client.PostScoresWithResponse(ctx, body)).JSON202.Receipt

	page := must(client.ListEntriesWithResponse(ctx, board, round, &api.ListEntriesParams{After: &receipt}))
	var scores []float64
	for _, entry := range page.JSON200.Items {
		scores = append(scores, *entry.Score)
	}

	csv := must(client.ExportEntriesWithResponse(ctx, board, round, &api.ExportEntriesParams{After: &receipt}))
	must(os.Stdout.Write(must(json.Marshal(map[string]any{"scores": scores, "csv": string(csv.Body)}))))
}

func must[Value any](value Value, err error) Value {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
