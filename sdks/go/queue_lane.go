package laurel

import (
	"slices"
	"time"
)

// Half of what Laurel takes, so that no batch is refused for its size.
const maxBatchBytes = 4 << 20

// target is where a result goes. roundID is empty if Laurel finds the round by the result's time.
type target struct {
	boardID, roundID string
}

// lane holds what waits for one target. Each lane has a goroutine and one request in flight, so a
// round that is not open yet holds up no other, and an outage piles up no requests.
type lane struct {
	target  target
	waiting []*queued // guarded by Queue.mu
	hurried chan struct{}
}

// hurry ends the lane's lingering.
func (l *lane) hurry() {
	select {
	case l.hurried <- struct{}{}:
	default:
	}
}

// enqueue needs q.mu.
func (q *Queue) enqueue(item *queued) {
	to := target{item.result.BoardID, item.result.RoundID}

	l := q.lanes[to]
	if l == nil {
		l = &lane{target: to, hurried: make(chan struct{}, 1)}
		q.lanes[to] = l
		q.senders.Add(1)
		go q.run(l)
	}

	l.waiting = append(l.waiting, item)
	if len(l.waiting) >= MaxBatch {
		l.hurry()
	}
}

// run sends a lane's results until it is empty.
func (q *Queue) run(l *lane) {
	defer q.senders.Done()

	var again []*queued
	for failures := 0; ; {
		if len(again) == 0 {
			q.linger(l)
		}
		batch := q.take(l, again)
		if len(batch) == 0 {
			return
		}

		var failure *Error
		if again, failure = q.deliver(l.target, batch); len(again) == 0 {
			failures = 0
			continue
		}

		failures++
		wait := backoff(failures, failure.RetryAfter)
		if failure.Code == CodeRoundNotOpen {
			// Laurel is well, and results for the round that is open may be waiting behind these.
			wait = backoff(min(failures, 3), 0)
		}

		if again = q.giveUpOnOverdue(again, time.Now().Add(wait)); len(again) > 0 || failure.RetryAfter > 0 {
			// Close ends the wait, and the next delivery then reports them.
			_ = sleep(q.sending, min(wait, q.config.RetryFor))
		}
	}
}

func (q *Queue) linger(l *lane) {
	q.mu.Lock()
	isDue := len(l.waiting) == 0 || len(l.waiting) >= MaxBatch || len(q.flushes) > 0
	q.mu.Unlock()
	if isDue {
		return
	}

	select {
	case <-time.After(q.config.Linger):
	case <-l.hurried:
	case <-q.sending.Done():
	}
}

// take puts back those that go again, and gives the lane's next batch. It removes an empty lane.
func (q *Queue) take(l *lane, again []*queued) []*queued {
	q.mu.Lock()
	defer q.mu.Unlock()

	switch {
	case len(again) == 0:
	case HasCode(again[len(again)-1].lastErr, CodeRoundNotOpen):
		// In front, a whole batch of them would keep the open round's results waiting until it closed.
		l.waiting = append(l.waiting, again...)
	default:
		l.waiting = slices.Concat(again, l.waiting)
	}
	if len(l.waiting) == 0 {
		delete(q.lanes, l.target)
		return nil
	}

	count, size := 1, len(l.waiting[0].encoded)
	for count < min(len(l.waiting), MaxBatch) && size+len(l.waiting[count].encoded) <= maxBatchBytes {
		size += len(l.waiting[count].encoded)
		count++
	}

	batch := l.waiting[:count:count]
	l.waiting = l.waiting[count:]
	return batch
}

// giveUpOnOverdue reports the results whose time ends before the next try, and returns the others.
func (q *Queue) giveUpOnOverdue(items []*queued, nextTry time.Time) (left []*queued) {
	for _, item := range items {
		if item.giveUpAt.Before(nextTry) {
			q.finish(item, item.lastErr)
		} else {
			left = append(left, item)
		}
	}
	return left
}
