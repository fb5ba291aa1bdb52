package laurel

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// The types of [WebhookEvent]. Skip any that you do not know.
const (
	EventRoundSettled  = "round.settled"
	EventRoundInReview = "round.in_review"
)

const maxWebhookBytes = 1 << 20

// ErrNotGenuine is wrapped by the error for a webhook that is unsigned, changed or too old.
var ErrNotGenuine = errors.New("laurel: the webhook is not genuine")

// WebhookVerifier checks that a request was sent by Laurel. It is safe for concurrent use.
type WebhookVerifier struct {
	webhook *standardwebhooks.Webhook
}

// NewWebhookVerifier takes the webhook's secret: "whsec_" and base64.
func NewWebhookVerifier(secret string) (*WebhookVerifier, error) {
	webhook, err := standardwebhooks.NewWebhook(secret)
	if err != nil {
		return nil, fmt.Errorf("laurel: the secret must be whsec_ and base64: %w", err)
	}
	return &WebhookVerifier{webhook}, nil
}

// Verify reads the request's body, and returns its event if it is signed with the secret and at
// most five minutes old. An event may come more than once, and out of order.
func (v *WebhookVerifier) Verify(request *http.Request) (*WebhookEvent, error) {
	body, err := io.ReadAll(io.LimitReader(request.Body, maxWebhookBytes))
	if err != nil {
		return nil, fmt.Errorf("laurel: reading the webhook: %w", err)
	}
	if err := v.webhook.Verify(body, request.Header); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotGenuine, err)
	}

	var event WebhookEvent
	if err := json.Unmarshal(body, &event); err != nil {
		return nil, fmt.Errorf("laurel: reading the webhook: %w", err)
	}
	return &event, nil
}
