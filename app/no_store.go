package app

import "notify/domain"

// NoStoreError is the failure of a command that needs a store and finds none.
type NoStoreError struct{ Place string }

func (e NoStoreError) Error() string { return e.Unwrap().Error() }

// Unwrap makes it domain.NotFound.
func (e NoStoreError) Unwrap() error {
	return domain.Errorf(domain.NotFound, "there is no store in %s; `notify apply` or `notify serve` creates one", e.Place)
}
