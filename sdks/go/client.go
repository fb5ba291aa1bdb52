// Package laurel is a client of the Laurel leaderboard service, for game servers.
//
// A [Client] posts scores, directly or through a [Queue], and reads them through a [Leaderboard].
// A [WebhookVerifier] checks the calls that Laurel makes when a round settles.
//
// A request that may yet succeed is sent again, unchanged and never sooner than Laurel asks. What
// Laurel refuses, or never answers, is returned as an [*Error]. A call whose context ends returns
// the context's error, and a write may then have counted.
package laurel

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	defaultAttempts = 7
	defaultTimeout  = 30 * time.Second
	maxAnswerBytes  = 32 << 20

	// A longer wait is the caller's to decide on: they get the error, with its RetryAfter.
	maxRetryAfter = time.Minute
)

// The standard client keeps two idle connections, so a busy server would dial for most requests.
var defaultHTTPClient = &http.Client{Transport: &http.Transport{
	Proxy:               http.ProxyFromEnvironment,
	MaxIdleConnsPerHost: 64,
	IdleConnTimeout:     time.Minute,
}}

// Config says how to reach Laurel. Only URL is required.
type Config struct {
	// URL is Laurel's address, such as "https://scores.example.com".
	URL string

	// Key is an API key. Public boards can be read without one.
	Key string

	// Attempts is how often a request is sent at most. The default is 7.
	Attempts int

	// Timeout limits one attempt, and a call's context limits them all. The default is 30 s.
	Timeout time.Duration

	// HTTPClient sends the requests, but follows no redirect. The default is shared by all clients.
	HTTPClient *http.Client
}

// Client calls one Laurel. It is safe for concurrent use.
type Client struct {
	config Config
}

// New returns a client. It makes no request.
func New(config Config) (*Client, error) {
	address, err := url.Parse(config.URL)
	if err != nil || address.Host == "" || (address.Scheme != "http" && address.Scheme != "https") {
		return nil, errors.New("laurel: Config.URL must be an http or https URL")
	}
	if config.Attempts < 0 || config.Timeout < 0 {
		return nil, errors.New("laurel: Config.Attempts and Config.Timeout must not be negative")
	}

	config.Key = strings.TrimSpace(config.Key)
	if strings.ContainsFunc(config.Key, func(r rune) bool { return r < ' ' || r > '~' }) {
		return nil, errors.New("laurel: Config.Key holds a character that no key can have")
	}

	config.URL = strings.TrimRight(config.URL, "/")
	config.Attempts = cmp.Or(config.Attempts, defaultAttempts)
	config.Timeout = cmp.Or(config.Timeout, defaultTimeout)
	config.HTTPClient = withoutRedirects(*cmp.Or(config.HTTPClient, defaultHTTPClient))
	return &Client{config}, nil
}

// After a 301 or 302, as from http to https, a write would go on as a GET, and could seem to succeed.
func withoutRedirects(client http.Client) *http.Client {
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &client
}

// Do calls a route that has no method here, such as PUT /v1/boards/arena. It sends body as JSON and
// decodes into answer; either may be nil. It retries as every call does, so the request must bear
// repeating. The path must be escaped already.
func (c *Client) Do(ctx context.Context, method, path string, body, answer any) error {
	var encoded []byte
	if body != nil {
		var err error
		if encoded, err = json.Marshal(body); err != nil {
			return fmt.Errorf("laurel: %w", err)
		}
	}

	mayHaveCounted := false
	for attempt := 1; ; attempt++ {
		err := c.send(ctx, method, path, encoded, answer)

		var failure *Error
		if !errors.As(err, &failure) {
			return err
		}
		mayHaveCounted = mayHaveCounted || failure.leavesDoubt()
		failure.MayHaveCounted = mayHaveCounted

		if !failure.Retryable() || attempt >= c.config.Attempts || failure.RetryAfter > maxRetryAfter {
			return err
		}
		if stopped := sleep(ctx, backoff(attempt, failure.RetryAfter)); stopped != nil {
			return fmt.Errorf("%w, after %w", stopped, err)
		}
	}
}

// send makes one attempt.
func (c *Client) send(ctx context.Context, method, path string, body []byte, answer any) error {
	attempt, cancel := context.WithTimeout(ctx, c.config.Timeout)
	defer cancel()

	request, err := http.NewRequestWithContext(attempt, method, c.config.URL+path, bytes.NewReader(body))
	if err != nil {
		return fmt.Errorf("laurel: %w", err)
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	if c.config.Key != "" {
		request.Header.Set("Authorization", "Bearer "+c.config.Key)
	}

	response, text, err := c.exchange(request)
	switch {
	case err == nil:
		return decode(response, text, answer)
	case ctx.Err() != nil:
		return fmt.Errorf("laurel: %w", ctx.Err())
	case attempt.Err() != nil:
		return &Error{Code: CodeTimeout, Detail: "no answer in " + c.config.Timeout.String()}
	default:
		return &Error{Code: CodeNetwork, Detail: err.Error(), cause: err}
	}
}

func (c *Client) exchange(request *http.Request) (*http.Response, []byte, error) {
	response, err := c.config.HTTPClient.Do(request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()

	text, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes))
	return response, text, err
}

func decode(response *http.Response, text []byte, answer any) error {
	if response.StatusCode >= http.StatusMultipleChoices {
		return refusal(response, text)
	}
	if answer == nil || response.StatusCode == http.StatusNoContent {
		return nil
	}
	if err := json.Unmarshal(text, answer); err != nil {
		const detail = "the answer is not Laurel's JSON; check Config.URL"
		return &Error{Code: CodeUnexpectedAnswer, Status: response.StatusCode, Detail: detail, cause: err}
	}
	return nil
}

// call is Do for a route with a JSON answer.
func call[Answer any](ctx context.Context, c *Client, method, path string, body any) (*Answer, error) {
	var answer Answer
	if err := c.Do(ctx, method, path, body, &answer); err != nil {
		return nil, err
	}
	return &answer, nil
}

// pathOf joins the parts of a path, each escaped.
func pathOf(parts ...string) (string, error) {
	var path strings.Builder
	for _, part := range parts {
		// Proxies resolve these, even when escaped, which would name another resource.
		if part == "" || part == "." || part == ".." {
			return "", invalid("%q cannot be an id", part)
		}
		path.WriteString("/" + url.PathEscape(part))
	}
	return path.String(), nil
}
