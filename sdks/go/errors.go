package laurel

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// The codes that a game server is likely to branch on. Laurel's manual lists the others, and a
// later server may add more.
const (
	CodeInvalidRequest   = "invalid_request"
	CodeUnauthorized     = "unauthorized"
	CodeForbidden        = "forbidden"
	CodeBoardNotFound    = "board_not_found"
	CodeBoardPaused      = "board_paused"
	CodeRoundNotFound    = "round_not_found"
	CodeRoundNotOpen     = "round_not_open"
	CodeRoundClosed      = "round_closed"
	CodeRoundNotSettled  = "round_not_settled"
	CodeRoundNotApproved = "round_not_approved"
	CodeConflict         = "conflict"
	CodeUnavailable      = "unavailable"
)

// The codes that this package adds.
const (
	CodeNetwork          = "network"
	CodeTimeout          = "timeout"
	CodeUnexpectedAnswer = "unexpected_answer"
)

// Error is a request that was refused or got no answer.
type Error struct {
	// Code is stable, and is what a program should branch on.
	Code string

	// Status is the HTTP status, or 0 when there was no answer.
	Status int

	// Detail gives the cause and the cure, for people.
	Detail string

	// Errors holds the first 20 faults of a bad request.
	Errors []FieldError

	// RetryAfter is how long the server asked to be left alone.
	RetryAfter time.Duration

	// MayHaveCounted is true if some attempt got no answer, or a 5xx. A write may then count in spite
	// of this error, as when its round closed between two attempts.
	MayHaveCounted bool

	cause error
}

func (e *Error) Error() string { return "laurel: " + e.Code + ": " + e.Detail }

func (e *Error) Unwrap() error { return e.cause }

// Retryable reports whether the same request may succeed later.
func (e *Error) Retryable() bool {
	switch e.Code {
	case CodeNetwork, CodeTimeout, CodeRoundNotOpen:
		return true
	}
	return e.Status == http.StatusRequestTimeout ||
		e.Status == http.StatusTooManyRequests ||
		e.Status >= http.StatusInternalServerError
}

// leavesDoubt reports whether Laurel may have done what one failed attempt asked.
func (e *Error) leavesDoubt() bool { return e.Status/100 != 4 }

// HasCode reports whether err is or wraps an [*Error] with one of the codes.
func HasCode(err error, codes ...string) bool {
	var failure *Error
	return errors.As(err, &failure) && slices.Contains(codes, failure.Code)
}

// invalid is a request that is refused before it is sent.
func invalid(format string, values ...any) *Error {
	return &Error{Code: CodeInvalidRequest, Detail: fmt.Sprintf(format, values...)}
}

func refusal(response *http.Response, text []byte) *Error {
	var document problem
	// A proxy may have answered with something other than a problem document.
	if json.Unmarshal(text, &document) != nil || document.Code == "" {
		document = problem{Code: CodeUnexpectedAnswer, Detail: "the answer was " + response.Status}
	}

	return &Error{
		Code:       document.Code,
		Status:     response.StatusCode,
		Detail:     document.Detail,
		Errors:     document.Errors,
		RetryAfter: retryAfter(response.Header.Get("Retry-After")),
	}
}

func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(header); err == nil {
		return max(0, time.Until(date))
	}
	return 0
}
