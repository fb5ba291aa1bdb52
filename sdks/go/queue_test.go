// The queue's bounds and reports, against a scripted server. test/sdks runs it on a real Laurel.
package laurel_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"laurel"
)

// refusal is a problem document. The zero value accepts the request.
type refusal struct {
	Status int                 `json:"status"`
	Code   string              `json:"code"`
	Errors []laurel.FieldError `json:"errors"`
}

type fixture struct {
	*laurel.Queue

	mu          sync.Mutex
	requests    int
	accepted    map[string]int
	undelivered map[string][]laurel.Undelivered
}

func newFixture(t *testing.T, config laurel.QueueConfig, judge func([]laurel.Result) refusal) *fixture {
	f := &fixture{accepted: map[string]int{}, undelivered: map[string][]laurel.Undelivered{}}

	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body struct{ Scores []laurel.Result }
		if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
			return // The queue was closed in the middle of the request.
		}
		f.answer(w, body.Scores, judge(body.Scores))
	}))
	t.Cleanup(server.Close)

	config.OnUndelivered = func(u laurel.Undelivered) {
		f.undelivered[u.Result.UserID] = append(f.undelivered[u.Result.UserID], u)
	}
	client, err := laurel.New(laurel.Config{URL: server.URL})
	check(t, err)
	f.Queue, err = client.NewQueue(config)
	check(t, err)
	return f
}

func (f *fixture) answer(w http.ResponseWriter, results []laurel.Result, verdict refusal) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.requests++

	if verdict.Status != 0 {
		w.WriteHeader(verdict.Status)
		_ = json.NewEncoder(w).Encode(verdict)
		return
	}
	for _, result := range results {
		f.accepted[result.UserID]++
	}
	fmt.Fprintf(w, `{"accepted":%d}`, len(results))
}

// report is the one report for a player.
func (f *fixture) report(t *testing.T, userID string) laurel.Undelivered {
	t.Helper()
	if reports := f.undelivered[userID]; len(reports) != 1 || f.accepted[userID] > 0 {
		t.Fatalf("%s was accepted %d times and reported %d times", userID, f.accepted[userID], len(reports))
	}
	return f.undelivered[userID][0]
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func briefly(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	t.Cleanup(cancel)
	return ctx
}

func result(userID string, score float64) laurel.Result {
	return laurel.Result{BoardID: "arena", UserID: userID, Score: score}
}

func down([]laurel.Result) refusal { return refusal{Status: 503, Code: laurel.CodeUnavailable} }

// refuseNegative names the first 20 negative scores, as Laurel would.
func refuseNegative(status int, code string) func([]laurel.Result) refusal {
	return func(results []laurel.Result) (verdict refusal) {
		for i, result := range results {
			if result.Score < 0 && len(verdict.Errors) < 20 {
				fault := laurel.FieldError{Path: fmt.Sprint("scores.", i), Message: "is refused"}
				verdict = refusal{status, code, append(verdict.Errors, fault)}
			}
		}
		return verdict
	}
}

func TestEachResultIsAcceptedOrReportedOnce(t *testing.T) {
	const writers, each = 8, 1500
	f := newFixture(t, laurel.QueueConfig{MaxPending: 6000}, refuseNegative(400, laurel.CodeInvalidRequest))

	var group sync.WaitGroup
	for writer := range writers {
		group.Add(1)
		go func() {
			defer group.Done()
			for n := writer * each; n < (writer+1)*each; n++ {
				if err := f.Add(t.Context(), result(fmt.Sprint(n), float64(n%200-1))); err != nil {
					t.Error(err)
				}
			}
		}()
	}
	group.Wait()
	check(t, f.Close(t.Context()))

	for n := range writers * each {
		id := fmt.Sprint(n)
		if n%200 > 0 {
			if f.accepted[id] != 1 || f.undelivered[id] != nil {
				t.Fatalf("%s was accepted %d times, and reported as %v", id, f.accepted[id], f.undelivered[id])
			}
		} else if u := f.report(t, id); !laurel.HasCode(u.Err, laurel.CodeInvalidRequest) || u.MayHaveCounted {
			t.Fatalf("%s was reported as %+v", id, u)
		}
	}
}

func TestResultsOfAClosedRoundDoNotTakeTheNextWithThem(t *testing.T) {
	f := newFixture(t, laurel.QueueConfig{Linger: time.Hour}, refuseNegative(409, laurel.CodeRoundClosed))
	for n := range 1000 {
		check(t, f.Add(t.Context(), result(fmt.Sprint(n), float64(n-600))))
	}
	check(t, f.Close(t.Context()))

	if len(f.accepted) != 400 || len(f.undelivered) != 600 || f.requests > 60 {
		t.Fatalf("%d accepted and %d reported in %d requests", len(f.accepted), len(f.undelivered), f.requests)
	}
}

func TestARefusalThatNamesNobodyIsNarrowedDown(t *testing.T) {
	f := newFixture(t, laurel.QueueConfig{Linger: time.Hour}, func(results []laurel.Result) refusal {
		verdict := refuseNegative(413, "too_large")(results)
		verdict.Errors = nil
		return verdict
	})
	for n := range 10 {
		check(t, f.Add(t.Context(), result(fmt.Sprint(n), float64(n-1))))
	}
	check(t, f.Close(t.Context()))

	if u := f.report(t, "0"); !laurel.HasCode(u.Err, "too_large") || len(f.accepted) != 9 {
		t.Fatalf("%d accepted, and %v", len(f.accepted), u.Err)
	}
}

// refuseFuture names only the first result whose round is to come, as Laurel does if their times differ.
func refuseFuture(results []laurel.Result) refusal {
	for i, result := range results {
		if result.FinishedAt.After(time.Now()) {
			fault := laurel.FieldError{Path: fmt.Sprint("scores.", i), Message: "is refused"}
			return refusal{409, laurel.CodeRoundNotOpen, []laurel.FieldError{fault}}
		}
	}
	return refusal{}
}

func (f *fixture) addFuture(t *testing.T, count int) {
	for n := range count {
		early := result(fmt.Sprint(n), 1)
		early.FinishedAt = time.Now().Add(time.Hour + time.Duration(n)*time.Millisecond)
		check(t, f.Add(t.Context(), early))
	}
}

func TestResultsForALaterRoundAreNotTriedOneByOne(t *testing.T) {
	f := newFixture(t, laurel.QueueConfig{Linger: time.Hour, RetryFor: time.Millisecond}, refuseFuture)
	f.addFuture(t, 200)
	check(t, f.Add(t.Context(), result("timely", 1)))
	check(t, f.Close(t.Context()))

	u := f.report(t, "199")
	if !laurel.HasCode(u.Err, laurel.CodeRoundNotOpen) || f.accepted["timely"] != 1 || f.requests != 2 {
		t.Fatalf("accepted %v in %d requests, and %v", f.accepted, f.requests, u.Err)
	}
}

func TestAWholeBatchForALaterRoundHoldsUpNoOther(t *testing.T) {
	arrived := make(chan struct{})
	f := newFixture(t, laurel.QueueConfig{Linger: time.Hour}, func(results []laurel.Result) refusal {
		verdict := refuseFuture(results)
		if verdict.Status == 0 {
			close(arrived)
		}
		return verdict
	})
	defer f.Close(briefly(t))

	f.addFuture(t, laurel.MaxBatch)
	check(t, f.Add(t.Context(), result("timely", 1)))

	select {
	case <-arrived:
	case <-time.After(time.Minute):
		t.Fatal("the timely result was never sent")
	}
}

func TestAnOutageLongerThanRetryForIsReportedAsInDoubt(t *testing.T) {
	f := newFixture(t, laurel.QueueConfig{RetryFor: 300 * time.Millisecond}, down)
	check(t, f.Add(t.Context(), result("ana", 1)))
	check(t, f.Flush(t.Context()))

	u := f.report(t, "ana")
	if !laurel.HasCode(u.Err, laurel.CodeUnavailable) || !u.MayHaveCounted || u.Result.FinishedAt.IsZero() {
		t.Fatalf("reported as %+v", u)
	}
}

func TestAFullQueueRefusesAndCloseReportsWhatIsLeft(t *testing.T) {
	f := newFixture(t, laurel.QueueConfig{MaxPending: 2}, down)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	check(t, f.Add(cancelled, result("ana", 1)))
	check(t, f.Add(cancelled, result("bo", 1)))

	if err := f.Add(briefly(t), result("cy", 1)); !errors.Is(err, laurel.ErrQueueFull) {
		t.Fatalf("Add to a full queue gave %v", err)
	}
	if err := f.Close(briefly(t)); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("Close gave %v", err)
	}
	if err := f.Add(t.Context(), result("di", 1)); !errors.Is(err, laurel.ErrQueueClosed) {
		t.Fatalf("Add to a closed queue gave %v", err)
	}

	for _, id := range []string{"ana", "bo"} {
		if u := f.report(t, id); !errors.Is(u.Err, laurel.ErrQueueClosed) || len(f.undelivered) != 2 {
			t.Fatalf("reported %v", f.undelivered)
		}
	}
}

func TestAddRefusesWhatJSONWouldChange(t *testing.T) {
	f := newFixture(t, laurel.QueueConfig{}, down)

	for _, bad := range []laurel.Result{result("ana", math.NaN()), result("\xff", 1)} {
		if f.Add(t.Context(), bad) == nil {
			t.Errorf("%+v was taken", bad)
		}
	}
}
