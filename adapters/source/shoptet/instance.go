package shoptet

import (
	"context"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

// openedShop is the e-shop that a private token was last found to open.
type openedShop struct {
	EshopID string `json:"eshop_id"`
	// Credential is the token's fingerprint.
	Credential string `json:"credential"`
}

func instanceOf(eshopID inbound.Text) string {
	if !eshopIDShape.MatchString(string(eshopID)) {
		return ""
	}
	return string(eshopID)
}

// eshopID is empty while it is not known which e-shop the present token opens.
func (s *session) eshopID() string {
	switch {
	case s.isAddOn():
		return s.memory.AddOn.EshopID
	case s.memory.Opened.Credential == s.credential():
		return s.memory.Opened.EshopID
	default:
		return ""
	}
}

// Instance returns the eshopId, and asks for it if the token is new.
func (a *Adapter) Instance(ctx context.Context, connection sources.Connection) (string, error) {
	s, err := a.open(connection)
	if err != nil {
		return "", err
	}
	err = s.learnEshopID(ctx)
	// There is no earlier shop to confuse this one with, so orders need not wait for its id. The next check asks again.
	if remote.FaultOf(err) == domain.FaultSourceDown && s.lastEshopID() == "" {
		return "", nil
	}
	return s.eshopID(), err
}

// lastEshopID is the shop that the source stood for when that was last known.
func (s *session) lastEshopID() string {
	if s.memory.Opened.EshopID != "" {
		return s.memory.Opened.EshopID
	}
	return s.memory.AddOn.EshopID
}

// learnEshopID leaves the id unknown if the token has no right to it and has not sent a webhook lately.
func (s *session) learnEshopID(ctx context.Context) error {
	if s.eshopID() != "" {
		return nil
	}
	eshop, err := s.readEshop(ctx)
	id := instanceOf(eshop.Contact.ID)
	if id == "" && (err == nil || remote.Declined(err)) {
		id, err = s.eshopIDInHistory(ctx)
	}
	if err != nil && !remote.Declined(err) {
		return err
	}
	return s.rememberEshopID(ctx, id)
}

func (s *session) eshopIDInHistory(ctx context.Context) (string, error) {
	page, err := s.readPage(ctx, call{endpoint: listNotifications}, "notifications", 1, 1)
	if err != nil || len(page.rows) == 0 {
		return "", err
	}
	return notificationIn(page.rows[0]).eshopID, nil
}

func (s *session) rememberEshopID(ctx context.Context, id string) error {
	if id == "" || s.eshopID() != "" {
		return nil
	}
	last := s.lastEshopID()
	return s.remember(ctx, func(m *memory) {
		if last != "" && last != id && m.Opened.EshopID != id {
			m.History, m.Orders = historyState{}, ordersState{}
		}
		m.Opened = openedShop{EshopID: id, Credential: s.credential()}
	})
}

// checkInstance keeps one shop's webhook from being answered with another's entity of the same code.
func (s *session) checkInstance(ctx context.Context, signal domain.Signal) error {
	if signal.Instance == "" {
		return nil
	}
	if s.tokenIsNew() {
		if err := s.learnEshopID(ctx); err != nil {
			return err
		}
	}
	if id := s.eshopID(); id != "" && id != signal.Instance {
		return remote.Fail(domain.FaultSourceRefused, "shoptet.other_eshop", signal.Instance, id)
	}
	return nil
}

// tokenIsNew reports whether the source had another token at its last check.
func (s *session) tokenIsNew() bool {
	return s.memory.Keys.Credential != "" && s.memory.Keys.Credential != s.credential()
}
