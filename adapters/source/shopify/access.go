package shopify

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
	"notify/domain/lazyregexp"
)

// lack is an access that the app does not have: the name of a scope, or one of these.
type lack string

const (
	// Shopify calls these two levels 1 and 2 of protected customer data.
	lacksOrders   lack = "protected data"
	lacksContacts lack = "protected contacts"
	lacksUnnamed  lack = "unnamed"
)

func (l lack) reason() domain.Reason {
	switch l {
	case lacksOrders:
		return domain.Because("shopify.no_protected_data")
	case lacksContacts:
		return domain.Because("shopify.no_contacts")
	case lacksUnnamed:
		return domain.Because("shopify.no_access")
	}
	return domain.Because("shopify.no_scope", string(l))
}

// lacks is a sorted set, so that the same lacks make the same problem.
type lacks []lack

func (l lacks) with(more ...lack) lacks {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(l, more))))
}

// err is nil if nothing is lacking.
func (l lacks) err() error { return l.beside(nil) }

// beside joins the lacks to the reasons of another problem, which may be nil.
func (l lacks) beside(other *domain.SourceError) error {
	var reasons []domain.Reason
	for _, lacked := range l {
		reasons = append(reasons, lacked.reason())
	}
	switch {
	case other == nil && len(l) == 0:
		return nil
	case len(l) == 0:
		return other
	case other != nil:
		for _, part := range other.Detail.Parts() {
			if !slices.ContainsFunc(reasons, part.Equal) {
				reasons = append(reasons, part)
			}
		}
	}
	return &domain.SourceError{Fault: domain.FaultMissingRight, Detail: domain.Join("; ", reasons...)}
}

var scopeName = lazyregexp.New(`\bread_[a-z_]{1,50}\b`)

// speaksOfProtection reports whether one of Shopify's messages is about protected customer data.
func speaksOfProtection(message string) bool {
	message = strings.ToLower(message)
	return strings.Contains(message, "protected") || strings.Contains(message, "not approved")
}

func (e replyError) isDenial() bool {
	return e.Extensions.Code == "ACCESS_DENIED" || strings.HasPrefix(e.Message, "Access denied") || speaksOfProtection(e.Message)
}

// lack works out what a denial is for want of. Only a scope's name is taken from its message.
// partial says that the rest of the answer came.
func (op operation) lack(denial replyError, partial bool) lack {
	inner := partial || len(denial.Path) > 1
	switch scope := scopeName.FindString(denial.Message); {
	case speaksOfProtection(denial.Message) && inner:
		return lacksContacts
	case speaksOfProtection(denial.Message):
		return lacksOrders
	case scope != "":
		return lack(scope)
	case !inner:
		return cmp.Or(lack(op.scope), lacksUnnamed)
	case len(denial.Path) > 0 && denial.Path[len(denial.Path)-1] == "customer":
		return readCustomers
	case op.scope == readInventory || op.scope == readProducts:
		return readProducts
	}
	return lacksContacts
}

// scopes are those that an app has been granted. None means that they are not known.
type scopes []string

func (s scopes) has(scope string) bool {
	return slices.Contains(s, scope) || slices.Contains(s, strings.Replace(scope, "read_", "write_", 1))
}

func (s *session) grantedScopes(ctx context.Context) (granted scopes, err error) {
	got, err := ask[struct{ AccessScopes []struct{ Handle string } }](ctx, s, scopesQuery, nil)
	if err != nil && !remote.SpoilsOnlyItsList(err) {
		return nil, err
	}
	for _, scope := range got.value.AccessScopes {
		granted = append(granted, scope.Handle)
	}
	if len(granted) == 0 && s.usesClient() {
		return s.Memory.Scopes, nil
	}
	return granted, nil
}

// countMemory is how long a missing scope is reported after a rule last went without the count of orders.
const countMemory = 7 * domain.Day

// counts reports whether the rules are known to need customers only for the count of their orders, which a plan does not say.
func (s *session) counts() bool { return remote.Recent(s.Memory.CountDenied, s.Now(), countMemory) }

// missingScopes lists those that the events need and the app is known not to have.
func missingScopes(events []domain.EventName, granted scopes) (missing lacks) {
	for _, scope := range scopesFor(events) {
		if len(granted) > 0 && !granted.has(scope) {
			missing = missing.with(lack(scope))
		}
	}
	return missing
}

// probe finds what is denied of the protected data that the events show, since no scope tells of that.
// It fails with FaultMissingRight if all of it is.
func (s *session) probe(ctx context.Context, events []domain.EventName) (lacks, error) {
	op, needed := ordersProbe, scopesFor(events)
	if !slices.Contains(needed, op.scope) {
		op = customersProbe
	}
	if !slices.Contains(needed, op.scope) {
		return nil, nil
	}
	got, err := ask[struct{}](ctx, s, op, nil)
	if notUnderstood(err) {
		return nil, nil
	}
	// An order names its buyer in its addresses too.
	spare := !slices.Contains(needed, readCustomers) && !s.counts()
	return slices.DeleteFunc(got.denied, func(lacked lack) bool { return lacked == readCustomers && spare }), err
}

// noteDenial has the next check look into what a fetch was denied, and so tell the owner.
func (s *session) noteDenial(ctx context.Context, denied lacks) error {
	if s.Memory.Denied || sources.FaultOf(s.source.State.Problem) != "" || len(denied) == 0 || slices.Equal(denied, lacks{readCustomers}) {
		return nil
	}
	return s.Remember(ctx, func(stored *memory) { stored.Denied = true })
}
