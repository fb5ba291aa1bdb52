package laurel

import (
	"bytes"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// deliver sends a batch, and sheds the results that Laurel refuses until it takes the rest. It
// returns those that are worth another try, and why.
func (q *Queue) deliver(to target, batch []*queued) (again []*queued, why *Error) {
	for parts := [][]*queued{batch}; len(parts) > 0; {
		part := parts[0]
		parts = parts[1:]

		err := q.post(part)
		var failure *Error

		switch {
		case !errors.As(err, &failure):
			q.finishAll(part, err)
		case dependsOnResults(failure, to):
			culprits, others := sortOut(part, failure)
			parts = append(others, parts...)
			if failure.Retryable() {
				again, why = append(again, culprits...), failure
				continue
			}
			for _, item := range culprits {
				q.finish(item, item.lastErr)
			}
		case failure.Retryable():
			rest := slices.Concat(part, slices.Concat(parts...))
			blame(rest, failure)
			return append(again, rest...), failure
		default:
			q.finishAll(part, failure)
		}
	}
	return again, why
}

func (q *Queue) finishAll(items []*queued, err error) {
	for _, item := range items {
		q.finish(item, err)
	}
}

// post makes one attempt, and notes if it leaves the results in doubt.
func (q *Queue) post(items []*queued) error {
	if q.sending.Err() != nil {
		return ErrQueueClosed
	}

	encoded := make([][]byte, len(items))
	for i, item := range items {
		encoded[i] = item.encoded
	}
	body := slices.Concat([]byte(`{"scores":[`), bytes.Join(encoded, []byte(",")), []byte("]}"))

	var answer ResultsAccepted
	err := q.client.send(q.sending, http.MethodPost, "/v1/results", body, &answer)
	if err == nil && answer.Accepted == int64(len(items)) {
		return nil
	}
	if err == nil {
		err = &Error{Code: CodeUnexpectedAnswer, Detail: "the answer does not confirm the results; check Config.URL"}
	}

	var failure *Error
	if !errors.As(err, &failure) || failure.leavesDoubt() {
		for _, item := range items {
			item.mayHaveCounted = true
		}
	}
	if failure == nil && q.sending.Err() != nil {
		return ErrQueueClosed
	}
	return err
}

// dependsOnResults reports whether some of a refused request's results might be taken without the rest.
func dependsOnResults(failure *Error, to target) bool {
	if failure.Status == http.StatusBadRequest || failure.Status == http.StatusRequestEntityTooLarge {
		return true
	}
	// Results that name no round may fall into different ones.
	return to.roundID == "" && HasCode(failure, CodeRoundClosed, CodeRoundNotOpen, CodeRoundNotFound)
}

// sortOut returns the results that a refusal is about, each with its own lastErr, and the others in
// the parts to send next.
func sortOut(items []*queued, failure *Error) (culprits []*queued, parts [][]*queued) {
	faults := faultsByIndex(failure)
	if failure.Code == CodeRoundNotOpen {
		extendToLater(faults, items)
	}
	var others []*queued

	for i, item := range items {
		if own := faults[i]; len(own) > 0 {
			item.lastErr = narrowed(failure, own)
			culprits = append(culprits, item)
		} else {
			others = append(others, item)
		}
	}

	switch {
	case len(others) == 0:
		return culprits, nil
	case len(items) == 1:
		blame(items, failure)
		return items, nil
	case len(others) == 1:
		return culprits, [][]*queued{others}
	default:
		// A refusal names 20 faults at most. At a round's end thousands can be late, and shedding
		// so few a request would outlast the grace.
		return culprits, halvesByTime(others, failure.Code == CodeRoundClosed)
	}
}

// faultsByIndex reads paths such as "scores.3.score", and keeps what follows the index.
func faultsByIndex(failure *Error) map[int][]FieldError {
	faults := map[int][]FieldError{}

	for _, fault := range failure.Errors {
		rest, isScore := strings.CutPrefix(fault.Path, "scores.")
		place, field, _ := strings.Cut(rest, ".")
		if index, err := strconv.Atoi(place); isScore && err == nil {
			faults[index] = append(faults[index], FieldError{Path: field, Message: fault.Message})
		}
	}
	return faults
}

// extendToLater gives the first fault to every result that finished as late. Laurel names only those
// of one instant, so thousands that wait for the next round would each cost a request, at every try.
func extendToLater(faults map[int][]FieldError, items []*queued) {
	for named, first := range items {
		if len(faults[named]) == 0 {
			continue
		}
		for i, item := range items {
			// By the wall clock, which Laurel is sent. Before and After may use the monotonic one.
			if item.result.FinishedAt.UnixMilli() >= first.result.FinishedAt.UnixMilli() {
				faults[i] = faults[named]
			}
		}
		return
	}
}

// narrowed is a refusal as it concerns one result, whose place in a batch would tell the caller nothing.
func narrowed(failure *Error, faults []FieldError) *Error {
	own := *failure
	own.Errors = faults
	own.Detail = strings.TrimPrefix(faults[0].Path+": "+faults[0].Message, ": ")
	return &own
}

// halvesByTime puts first the half that is more likely to be taken: the earlier, which was in time
// for its round, unless that round has closed.
func halvesByTime(items []*queued, laterFirst bool) [][]*queued {
	slices.SortStableFunc(items, func(a, b *queued) int {
		return a.result.FinishedAt.Compare(b.result.FinishedAt)
	})

	middle := len(items) / 2
	if laterFirst {
		return [][]*queued{items[middle:], items[:middle]}
	}
	return [][]*queued{items[:middle], items[middle:]}
}

func blame(items []*queued, failure *Error) {
	for _, item := range items {
		item.lastErr = failure
	}
}
