// Package fleet is what an operator does with many shops: listing them, their usage, suspension and quotas.
package fleet

// UseCases are those that the command line, the operator's API and the operator's page all call.
type UseCases struct {
	Lister    Lister
	Meter     Meter
	Creator   Creator
	Suspender Suspender
	Limiter   Limiter
	Replayer  Replayer
}
