package domain

import (
	"errors"
	"fmt"
)

// Code says what kind of failure an Error is, so that each port can answer in its own terms.
type Code string

// The kinds of failure.
const (
	Invalid     Code = "invalid"
	NotFound    Code = "not_found"
	Forbidden   Code = "forbidden"
	Conflict    Code = "conflict"
	TooFrequent Code = "too_frequent"
	Internal    Code = "internal"
)

// Error is a failure whose message is fit to show to a user.
type Error struct {
	Code   Code
	Reason Reason
}

func (e *Error) Error() string { return e.Reason.String() }
func (e *Error) Unwrap() error { return e.Reason }

// Fail builds an Error from a reason's code and arguments.
func Fail(kind Code, reason string, args ...any) error {
	return &Error{Code: kind, Reason: Because(reason, args...)}
}

// Errorf builds an Error in English, for what only an operator or a program reads.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, Reason: Verbatim(fmt.Sprintf(format, args...))}
}

// CodeOf returns the kind of err: empty for nil, and Internal for an error not meant for users.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Code
	}
	if _, ok := errors.AsType[Problems](err); ok {
		return Invalid
	}
	return Internal
}
