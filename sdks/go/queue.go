package laurel

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"
)

const (
	defaultMaxPending = 50_000
	defaultLinger     = 20 * time.Millisecond
	defaultRetryFor   = 5 * time.Minute
)

var (
	// ErrQueueFull is wrapped by the error of an Add that found no room before its context ended.
	ErrQueueFull = errors.New("laurel: the queue is full")

	// ErrQueueClosed is returned by Add after Close. It is also the cause given for each result
	// that was still waiting when Close's context ended.
	ErrQueueClosed = errors.New("laurel: the queue is closed")
)

// QueueConfig sets up a [Queue]. Only OnUndelivered is required.
type QueueConfig struct {
	// OnUndelivered is called once for each result that the queue gives up on. Calls come one at a
	// time from the queue's goroutines, so it should be quick. It must not call Flush, Close or Add,
	// each of which can wait for it.
	OnUndelivered func(Undelivered)

	// MaxPending is the most results that the queue holds. The default is 50,000.
	MaxPending int

	// Linger is how long a result waits for others to join it. The default is 20 ms.
	Linger time.Duration

	// RetryFor is how long after its Add a result is still sent again. The default is 5 minutes.
	RetryFor time.Duration
}

// Undelivered is a result that a [Queue] has given up on.
type Undelivered struct {
	// Result has the FinishedAt that it was sent with, so it is safe to post again.
	Result Result

	// Err is an [*Error], or [ErrQueueClosed].
	Err error

	// MayHaveCounted is true if some attempt with this result got no answer, or a 5xx.
	MayHaveCounted bool
}

// Queue posts results in the background, in batches. Each result that Add takes is either accepted
// by Laurel or given to OnUndelivered, and a bad or late one fails alone.
//
// It is safe for concurrent use. It holds results in memory only, so call Close before you exit.
type Queue struct {
	client *Client
	config QueueConfig

	room      chan struct{} // holds a token for each pending result
	closed    chan struct{}
	sending   context.Context // ends when Close stops waiting
	stop      context.CancelFunc
	senders   sync.WaitGroup
	reporting sync.Mutex

	mu      sync.Mutex
	lanes   map[target]*lane
	flushes []*flush
	added   uint64
	pending int
}

// queued is one result on its way.
type queued struct {
	result         Result
	encoded        json.RawMessage
	number         uint64
	giveUpAt       time.Time
	mayHaveCounted bool
	lastErr        error
}

// flush is a call of Flush, which waits for the results numbered up to last.
type flush struct {
	last uint64
	left int
	done chan struct{}
}

// NewQueue returns an empty queue.
func (c *Client) NewQueue(config QueueConfig) (*Queue, error) {
	if config.OnUndelivered == nil {
		return nil, errors.New("laurel: QueueConfig.OnUndelivered is required, or scores could be lost unseen")
	}
	if config.MaxPending < 0 || config.Linger < 0 || config.RetryFor < 0 {
		return nil, errors.New("laurel: no limit in QueueConfig may be negative")
	}
	config.MaxPending = cmp.Or(config.MaxPending, defaultMaxPending)
	config.Linger = cmp.Or(config.Linger, defaultLinger)
	config.RetryFor = cmp.Or(config.RetryFor, defaultRetryFor)

	q := &Queue{
		client: c,
		config: config,
		room:   make(chan struct{}, config.MaxPending),
		closed: make(chan struct{}),
		lanes:  map[target]*lane{},
	}
	q.sending, q.stop = context.WithCancel(context.Background())
	return q, nil
}

// Add takes a result, and sets a zero FinishedAt to now. If it returns an error, the result was not
// taken. The context limits only the wait for room in a full queue, and not the delivery.
func (q *Queue) Add(ctx context.Context, result Result) error {
	now := time.Now()
	if err := result.prepare(now); err != nil {
		return err
	}
	result.Attributes = maps.Clone(result.Attributes)

	// Here and not later, so that a NaN cannot fail a whole batch.
	encoded, err := json.Marshal(result)
	if err != nil {
		return fmt.Errorf("laurel: %w", err)
	}
	if err := q.takeRoom(ctx); err != nil {
		return err
	}

	q.mu.Lock()
	defer q.mu.Unlock()
	if q.isClosed() {
		<-q.room
		return ErrQueueClosed
	}

	q.added++
	q.pending++
	q.enqueue(&queued{result: result, encoded: encoded, number: q.added, giveUpAt: now.Add(q.config.RetryFor)})
	return nil
}

// Flush waits until each result added so far has been accepted or given to OnUndelivered. If the
// context ends first, Flush returns its error and the queue goes on.
func (q *Queue) Flush(ctx context.Context) error {
	q.mu.Lock()
	if q.pending == 0 {
		q.mu.Unlock()
		return nil
	}

	f := &flush{last: q.added, left: q.pending, done: make(chan struct{})}
	q.flushes = append(q.flushes, f)
	for _, lane := range q.lanes {
		lane.hurry()
	}
	q.mu.Unlock()

	select {
	case <-f.done:
		return nil
	case <-ctx.Done():
		q.mu.Lock()
		defer q.mu.Unlock()
		q.flushes = slices.DeleteFunc(q.flushes, func(other *flush) bool { return other == f })
		return ctx.Err()
	}
}

// Close refuses further results and flushes the queue. If the context ends first, Close gives what
// is left to OnUndelivered, and then returns the context's error.
func (q *Queue) Close(ctx context.Context) error {
	q.mu.Lock()
	if !q.isClosed() {
		close(q.closed)
	}
	q.mu.Unlock()

	err := q.Flush(ctx)
	q.stop()
	q.senders.Wait()
	return err
}

func (q *Queue) isClosed() bool {
	select {
	case <-q.closed:
		return true
	default:
		return false
	}
}

func (q *Queue) takeRoom(ctx context.Context) error {
	// A score is not lost just because the player's request was cancelled.
	select {
	case q.room <- struct{}{}:
		return nil
	default:
	}

	select {
	case q.room <- struct{}{}:
		return nil
	case <-q.closed:
		return ErrQueueClosed
	case <-ctx.Done():
		return fmt.Errorf("%w: %w", ErrQueueFull, ctx.Err())
	}
}

// finish ends a result's time in the queue. err is nil if Laurel has accepted it.
func (q *Queue) finish(item *queued, err error) {
	<-q.room
	if err != nil {
		q.report(item, err)
	}

	q.mu.Lock()
	defer q.mu.Unlock()
	q.pending--

	for _, f := range q.flushes {
		if item.number > f.last {
			continue
		}
		if f.left--; f.left == 0 {
			close(f.done)
		}
	}
	q.flushes = slices.DeleteFunc(q.flushes, func(f *flush) bool { return f.left == 0 })
}

func (q *Queue) report(item *queued, err error) {
	var failure *Error
	if errors.As(err, &failure) {
		// Results that shared a request may not have shared the ones before it.
		own := *failure
		own.MayHaveCounted = item.mayHaveCounted
		err = &own
	}

	q.reporting.Lock()
	defer q.reporting.Unlock()
	q.config.OnUndelivered(Undelivered{Result: item.result, Err: err, MayHaveCounted: item.mayHaveCounted})
}
