package shops

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

// The refusals of a step in connecting a chat. After each, nothing has changed.
var (
	// ErrGrantOver is for a token or reference that is unknown, has expired or was cancelled.
	ErrGrantOver = domain.Fail(domain.Forbidden, "connect.over")
	// ErrOtherSession is for anybody but who began it, in the session in which they did.
	ErrOtherSession = domain.Fail(domain.Forbidden, "connect.other_session")
	// ErrStepTaken is for a step that has been taken before.
	ErrStepTaken = domain.Fail(domain.Conflict, "connect.step_taken")
)

// ChatStore is what a ChatConnector needs of the store.
type ChatStore interface {
	app.Store
	app.Quotas
	FindCredential(ctx context.Context, key string) (domain.Credential, error)
	EveryShop(ctx context.Context) ([]app.StoredShop, error)
}

// ChatConnector connects a destination through one of the operator's chat apps. Until the destination
// is saved, all that there is of it is a domain.ChatGrant, which a page finds by its reference.
type ChatConnector struct {
	Store      ChatStore
	Configurer Configurer
	Tester     deliver.Tester
	Apps       deliver.ChatApps
	PublicURL  string
}

// ChatWish is what an owner wants connected.
type ChatWish struct {
	Type string
	// Destination is set to reconnect one.
	Destination string
	// Rules are to send to it too.
	Rules []string
}

// Begin returns the grant's reference and, unless the type has a bot, the vendor's page on which the owner approves.
func (c ChatConnector) Begin(ctx context.Context, e Editing, wish ChatWish) (reference, approveAt string, err error) {
	shop, err := app.Admit(c.Store.View(ctx, e.Shop), e.By)
	if err != nil {
		return "", "", err
	}
	switch stored := shop.Destination(wish.Destination); {
	case !c.Apps.Offers(wish.Type):
		return "", "", domain.Fail(domain.NotFound, "connect.not_offered")
	case wish.Destination != "" && (stored == nil || stored.Type != wish.Type):
		return "", "", errDestinationGone
	case stored == nil && len(shop.Destinations) >= domain.MaxDestinations:
		// Saving would refuse it too, but only after the vendor has made something.
		return "", "", domain.Fail(domain.Conflict, "connect.shop_full", domain.MaxDestinations)
	}
	if granted, err := c.Store.Spend(ctx, app.Quota(c.Store, 30, 10*time.Minute, "connect", e.Shop)); !granted {
		return "", "", cmp.Or(err, domain.Fail(domain.TooFrequent, "connect.too_many"))
	}
	chat := domain.ChatGrant{Type: wish.Type, Destination: wish.Destination, Stage: domain.ChatAsked}
	for _, rule := range shop.Rules {
		if slices.Contains(wish.Rules, rule.ID) {
			chat.Rules = append(chat.Rules, rule.ID)
		}
	}
	token := rand.Text()
	if installer := c.Apps.Installers[wish.Type]; installer != nil {
		approveAt = installer.AuthorizeURL(deliver.RedirectURL(c.PublicURL, wish.Type), token)
	} else {
		chat.Code = domain.Secret(token)
	}
	reference = grantKey(c.Store, token)
	return reference, approveAt, issueGrant(ctx, c.Store, e, reference, domain.Grant{Chat: &chat})
}

// Progress says how far it has come.
func (c ChatConnector) Progress(ctx context.Context, e Editing, reference string) (domain.ChatGrant, error) {
	held, err := c.own(ctx, e, reference)
	if err != nil {
		return domain.ChatGrant{}, err
	}
	return *held.Grant.Chat, nil
}

// Cancel ends the token, and forgets whatever the vendor has handed out.
func (c ChatConnector) Cancel(ctx context.Context, e Editing, reference string) error {
	held, err := c.own(ctx, e, reference)
	if err != nil {
		return err
	}
	if stage := held.Grant.Chat.Stage; stage != domain.ChatAsked && stage != domain.ChatChoosing {
		return ErrStepTaken
	}
	return c.fail(ctx, &held, errCancelled)
}

var errCancelled = domain.Fail(domain.Conflict, "connect.cancelled")

// own returns a grant only to the session that asked for it.
func (c ChatConnector) own(ctx context.Context, e Editing, reference string) (domain.Credential, error) {
	held, err := c.chatGrant(c.Store.View(ctx, e.Shop).Credential(reference))
	if err == nil && held.Grant.Session != e.By.Credential {
		return domain.Credential{}, ErrOtherSession
	}
	return held, err
}

// byToken finds a grant of any shop.
func (c ChatConnector) byToken(ctx context.Context, typeName, token string) (domain.Credential, error) {
	held, err := c.chatGrant(c.Store.FindCredential(ctx, grantKey(c.Store, token)))
	if err == nil && held.Grant.Chat.Type != typeName {
		return domain.Credential{}, ErrGrantOver
	}
	return held, err
}

// chatGrant takes the result of a search for a credential, and lets only a chat's grant through.
func (c ChatConnector) chatGrant(held domain.Credential, err error) (domain.Credential, error) {
	if err != nil && !errors.Is(err, app.ErrNoCredential) {
		return domain.Credential{}, err
	}
	if err != nil || held.Grant == nil || held.Grant.Chat == nil || !c.Apps.Offers(held.Grant.Chat.Type) {
		return domain.Credential{}, ErrGrantOver
	}
	return held, nil
}

// advance takes held on from its stage, together with whatever decide adds to the change. Replacing
// a grant raises the shop's revision, so of several who try at once all but one get ErrStepTaken.
func (c ChatConnector) advance(
	ctx context.Context, held *domain.Credential, by domain.Actor, decide func(app.View, *app.Change, *domain.ChatGrant) error,
) error {
	var next domain.Grant
	err := app.Update(ctx, c.Store, held.Shop, by, func(view app.View, change *app.Change) error {
		current, err := c.chatGrant(view.Credential(held.Key))
		if err != nil {
			return err
		}
		next = *current.Grant
		if next.Chat.Stage != held.Grant.Chat.Stage {
			return ErrStepTaken
		}
		next.Chat.Code, next.Chat.Workspace = "", domain.ChatPlace{}
		if err := decide(view, change, next.Chat); err != nil {
			return err
		}
		change.Access.Use = append(change.Access.Use, held.Key)
		keepGrant(change, held.Key, next)
		return nil
	})
	if err == nil {
		held.Grant = &next
	}
	return err
}

// fail ends a grant with a cause that its page then shows. An internal error is returned instead, and leaves the step open.
func (c ChatConnector) fail(ctx context.Context, held *domain.Credential, cause error) error {
	failure := domain.ReasonOf(cause)
	switch problems, invalid := errors.AsType[domain.Problems](cause); {
	case cause == nil, domain.CodeOf(cause) == domain.Internal, errors.Is(cause, ErrStepTaken), errors.Is(cause, ErrGrantOver):
		return cause
	case invalid:
		failure = problems[0].Reason
	case errors.Is(cause, app.ErrNoCredential):
		failure = domain.ReasonOf(ErrOtherSession)
	}
	return c.advance(ctx, held, domain.Actor{}, func(_ app.View, _ *app.Change, chat *domain.ChatGrant) error {
		chat.Stage, chat.Failure = domain.ChatFailed, failure
		return nil
	})
}
