package shops

import (
	"context"
	"errors"

	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

// Approval is what an owner's browser brings back from the vendor's page, in OAuth's terms.
type Approval struct{ State, Code, Error string }

// FindState returns the shop and the reference of the grant that a state was given out for.
func (c ChatConnector) FindState(ctx context.Context, typeName, state string) (shopID, reference string, err error) {
	if c.Apps.Installers[typeName] == nil {
		return "", "", ErrGrantOver
	}
	held, err := c.byToken(ctx, typeName, state)
	return held.Shop, held.Key, err
}

// Return uses the state up and trades the code. Progress then says what came of it, also if the owner or the vendor has refused.
func (c ChatConnector) Return(ctx context.Context, e Editing, approval Approval) error {
	held, err := c.own(ctx, e, grantKey(c.Store, approval.State))
	if err != nil {
		return err
	}
	installer := c.Apps.Installers[held.Grant.Chat.Type]
	switch {
	case installer == nil || held.Grant.Chat.Stage != domain.ChatAsked:
		return ErrStepTaken
	case approval.Error == "access_denied":
		return c.fail(ctx, &held, errCancelled)
	case approval.Error != "" || approval.Code == "":
		return c.fail(ctx, &held, domain.Fail(domain.Conflict, "connect.not_approved"))
	}
	// A code can be traded only once, so what it brings is kept whether or not the browser waits.
	ctx = context.WithoutCancel(ctx)
	return c.fail(ctx, &held, c.exchange(ctx, &held, installer, approval.Code))
}

func (c ChatConnector) exchange(ctx context.Context, held *domain.Credential, installer deliver.Installer, code string) error {
	err := c.advance(ctx, held, held.Grant.Actor(), func(_ app.View, _ *app.Change, chat *domain.ChatGrant) error {
		chat.Stage = domain.ChatAnswered
		return nil
	})
	if err != nil {
		return err
	}
	callCtx, cancel := context.WithTimeout(ctx, app.CallTimeout)
	defer cancel()
	place, err := installer.Exchange(callCtx, code, deliver.RedirectURL(c.PublicURL, held.Grant.Chat.Type))
	if err != nil {
		return err
	}
	if _, chooses := installer.(deliver.RoomChooser); !chooses {
		return c.finish(ctx, held, place)
	}
	return c.advance(ctx, held, held.Grant.Actor(), func(_ app.View, _ *app.Change, chat *domain.ChatGrant) error {
		chat.Stage, chat.Workspace = domain.ChatChoosing, place
		return nil
	})
}

// Rooms lists those that a grant can choose from, as deliver.RoomChooser does.
func (c ChatConnector) Rooms(ctx context.Context, chat domain.ChatGrant) (rooms []deliver.Room, whole bool, err error) {
	chooser, err := c.chooser(chat)
	if err != nil {
		return nil, false, err
	}
	ctx, cancel := context.WithTimeout(ctx, app.CallTimeout)
	defer cancel()
	return chooser.Rooms(ctx, chat.Workspace)
}

// Choose saves the destination for a room. The workspace is the owner's own, so the room need not be looked up in it again.
// After a refusal that can pass, the choice stays open.
func (c ChatConnector) Choose(ctx context.Context, e Editing, reference string, room deliver.Room) error {
	held, err := c.own(ctx, e, reference)
	if err != nil {
		return err
	}
	chooser, err := c.chooser(*held.Grant.Chat)
	if err != nil {
		return err
	}
	if room.ID == "" {
		return domain.Fail(domain.Invalid, "connect.no_room_chosen")
	}
	err = c.finish(context.WithoutCancel(ctx), &held, chooser.Place(held.Grant.Chat.Workspace, room))
	if errors.Is(err, errDestinationGone) {
		return c.fail(ctx, &held, err)
	}
	return err
}

func (c ChatConnector) chooser(chat domain.ChatGrant) (deliver.RoomChooser, error) {
	chooser, chooses := c.Apps.Installers[chat.Type].(deliver.RoomChooser)
	if !chooses || chat.Stage != domain.ChatChoosing {
		return nil, ErrStepTaken
	}
	return chooser, nil
}
