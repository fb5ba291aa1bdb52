package laurel

import (
	"context"
	"math/rand/v2"
	"time"
)

const (
	firstBackoff = 250 * time.Millisecond
	maxBackoff   = 10 * time.Second
)

// backoff is the wait after that many failures in a row. It is never less than the server asked
// for, and is spread out so that clients do not return together.
func backoff(failures int, retryAfter time.Duration) time.Duration {
	ceiling := min(maxBackoff, firstBackoff<<min(failures-1, 10))
	return retryAfter + ceiling/2 + rand.N(ceiling/2)
}

func sleep(ctx context.Context, wait time.Duration) error {
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
