package vendors

import "context"

// Simulator is a shop system with an API, as the tests that all such systems share drive it.
// It keeps the clock that it was started with, and sends nothing until Deliver is called.
type Simulator interface {
	Traits() Traits
	// Source is the shop file's entry, on one line, for a source with that id and credentials for the API.
	Source(id string) string
	// APIURL is what the operator's setting must name, if the system has one.
	APIURL() string

	// Sell makes an unpaid order or, in a system without orders, a successful payment.
	// It returns the number that Notify files it under.
	Sell() (number string)
	// Pay and Cancel change an order, and report false if that cannot be done to it.
	Pay(number string) bool
	Cancel(number string) bool
	// Refund returns a part of what was paid, and reports false if that cannot be done.
	Refund(number string) bool

	// Deliver makes each attempt at a webhook that is due by now. It retries, gives
	// up and switches a failing webhook off as the vendor does.
	Deliver(ctx context.Context)
	// DisableWebhooks does to every webhook what the vendor does to one that keeps failing.
	DisableWebhooks()
	// WorkingWebhooks counts those that are registered and switched on.
	WorkingWebhooks() int

	// SetDown has the API answer as it does in an outage.
	SetDown(down bool)
	// Calls counts the requests to the API so far.
	Calls() int
	// Mistakes lists the requests that the vendor's documents do not allow.
	Mistakes() []string
	Close()
}
