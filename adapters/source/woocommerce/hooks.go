package woocommerce

import (
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

// maxHookPages is far more than any shop has.
const maxHookPages = 20

var listHooks = get("webhooks", url.Values{"status": {"all"}})

type hook struct {
	ID     inbound.Text `json:"id,omitempty"`
	Name   string       `json:"name,omitempty"`
	Status string       `json:"status,omitempty"`
	Topic  string       `json:"topic,omitempty"`
	URL    string       `json:"delivery_url,omitempty"`
	Secret string       `json:"secret,omitempty"`
}

// hookName marks a webhook as Notify's own, and tells the owner not to edit it.
func hookName(topic, address string) string {
	return topic + " (managed by " + remote.HostOf(address) + ")"
}

// hooks implements remote.Hooks.
type hooks struct {
	*session
	plan sources.Plan
	// existing are the ids that List has seen or Create has made.
	existing []string
	// untouched are the listed webhooks that have been neither repaired nor deleted since.
	untouched map[string]remote.Hook
}

func (h *hooks) List(ctx context.Context) (found []remote.Hook, err error) {
	rows, whole, err := h.readAll(ctx, listHooks, maxHookPages)
	if err == nil && !whole {
		err = remote.Unreadable(listHooks.name())
	}
	h.untouched = map[string]remote.Hook{}
	for _, row := range rows {
		sent, _ := inbound.Decode[hook](row.raw) // a row has an id, so it is an object
		listed := remote.Hook{
			ID: row.id, Topic: sent.Topic, URL: sent.URL, Marked: sent.Name == hookName(sent.Topic, sent.URL),
			Disabled: sent.Status == "disabled", Paused: sent.Status == "paused",
		}
		listed.Faulty = h.needsSecret(listed) || h.orphaned(listed)
		found, h.existing = append(found, listed), append(h.existing, row.id)
		h.untouched[row.id] = listed
	}
	return found, err
}

// needsSecret leaves the owner's secret on a webhook that was made by hand, if the source has that secret.
// After a refusal none is trusted to have kept Notify's: somebody may have edited it, or restored a backup.
func (h *hooks) needsSecret(hook remote.Hook) bool {
	if current, keyed := h.Memory.Keyed[hook.ID]; keyed {
		return !current || h.plan.Refused
	}
	return hook.Marked || h.Connection.Source().Settings.Secret("secret") == ""
}

// orphaned reports whether a webhook has sent the error that it gives when its creator is gone or may no longer read.
func (h *hooks) orphaned(hook remote.Hook) bool {
	return slices.ContainsFunc(h.plan.Unreadable, func(sent domain.Webhook) bool {
		return sent.Headers[hookHeader] == hook.ID && strings.HasSuffix(errorCode(sent.Body), "_cannot_view")
	})
}

func (h *hooks) Create(ctx context.Context, topic, address string) (string, error) {
	secret, err := h.ownSecret(ctx)
	if err != nil {
		return "", err
	}
	wanted := hook{Name: hookName(topic, address), Topic: topic, URL: address, Secret: secret}
	made, err := object[hook](ctx, h.session, call{method: http.MethodPost, route: "webhooks", body: wanted})
	if remote.FaultOf(err) == domain.FaultSourceRefused {
		return "", remote.Fail(domain.FaultSourceRefused, "remote.call", topic, detailOf(err))
	}
	if err != nil {
		return "", err
	}
	return made.ID.ID(), h.noteKeyed(ctx, made.ID.ID())
}

// Repair replaces a webhook whose creator or address is wrong, since the API documents no way to change either.
func (h *hooks) Repair(ctx context.Context, broken remote.Hook, address string) (_ string, err error) {
	delete(h.untouched, broken.ID)
	if broken.URL != address || h.orphaned(broken) {
		if err := h.Delete(ctx, broken); err != nil {
			return "", err
		}
		return h.Create(ctx, broken.Topic, address)
	}
	change := hook{Status: "active"}
	// A webhook of Notify's may have been switched off for its wrong secret, and gets no second chance.
	if _, keyed := h.Memory.Keyed[broken.ID]; keyed || h.needsSecret(broken) {
		if change.Secret, err = h.ownSecret(ctx); err != nil {
			return "", err
		}
	}
	_, err = object[hook](ctx, h.session, call{method: http.MethodPut, route: route("webhooks", broken.ID), body: change})
	switch {
	case remote.FaultOf(err) == domain.FaultEntityNotFound:
		return h.Create(ctx, broken.Topic, address)
	case err != nil || change.Secret == "":
		return broken.ID, err
	}
	return broken.ID, h.noteKeyed(ctx, broken.ID)
}

func (h *hooks) Delete(ctx context.Context, hook remote.Hook) error {
	delete(h.untouched, hook.ID)
	_, err := h.do(ctx, call{method: http.MethodDelete, route: route("webhooks", hook.ID), query: url.Values{"force": {"true"}}})
	if remote.FaultOf(err) == domain.FaultEntityNotFound {
		return nil
	}
	return err
}

// keySpares gives the secret to those made by hand that no rule needs, or that double another. Their deliveries would be refused otherwise.
func (h *hooks) keySpares(ctx context.Context) error {
	for _, spare := range h.untouched {
		if spare.URL != h.plan.URL || spare.Disabled || spare.Paused || h.orphaned(spare) || !h.needsSecret(spare) {
			continue
		}
		if _, err := h.Repair(ctx, spare, spare.URL); err != nil {
			return err
		}
	}
	return nil
}

// noteKeyed also forgets the webhooks that are gone.
func (h *hooks) noteKeyed(ctx context.Context, id string) error {
	h.existing = append(h.existing, id)
	if h.Memory.Keyed[id] {
		return nil
	}
	return h.Remember(ctx, func(stored *memory) {
		keyed := map[string]bool{}
		maps.Copy(keyed, stored.Keyed)
		maps.DeleteFunc(keyed, func(id string, _ bool) bool { return !slices.Contains(h.existing, id) })
		keyed[id], stored.Keyed = true, keyed
	})
}

// route puts an id into a path.
func route(collection, id string) string { return collection + "/" + url.QueryEscape(id) }
