package app

import (
	"context"
	"errors"
	"sync"
	"time"

	"notify/domain"
)

// connection implements Connection for one task.
type connection struct {
	store  Store
	shopID string

	mutex    sync.Mutex
	source   domain.Source
	throttle time.Time
}

func (h *Hub) connection(shopID string, source domain.Source) *connection {
	return &connection{store: h.store, shopID: shopID, source: source}
}

func (c *connection) ShopID() string { return c.shopID }

func (c *connection) Source() domain.Source {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.source
}

var errSourceChanged = errors.New("the source was changed while it was in use")

func (c *connection) Remember(ctx context.Context, change func([]byte) ([]byte, error)) error {
	seen := c.Source()
	var saved domain.Source
	// What an API has handed out once, such as a signature key, must be kept even if the task's time is up.
	err := c.store.Write(context.WithoutCancel(ctx), c.shopID, func(tx Tx) error {
		return updateShop(tx, func(shop *domain.Shop) (err error) {
			source := shop.Source(seen.ID)
			if source == nil || !source.SameAccount(seen) ||
				source.State.InstallStatus == domain.Uninstalled {
				return errSourceChanged
			}
			source.State.Memory, err = change(source.State.Memory)
			saved = *source
			return err
		})
	})
	if err != nil {
		return err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.source = saved
	return nil
}

func (c *connection) Throttle(until time.Time) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.throttle = domain.Later(c.throttle, until)
}

func (c *connection) throttled() time.Time {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.throttle
}

// problemIn separates what a source's API did from a failure of Notify's own.
func problemIn(err error) (*domain.SourceError, error) {
	if problem, ok := errors.AsType[*domain.SourceError](err); ok {
		return problem, nil
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return &domain.SourceError{Fault: domain.FaultSourceDown, Detail: "no answer in time"}, nil
	}
	return nil, err
}
