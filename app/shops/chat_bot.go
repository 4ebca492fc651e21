package shops

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

// repeatWindow outlasts the day for which a vendor offers an event again.
const repeatWindow = 2 * domain.Day

// Links returns those that connect a chat for a grant. They are empty unless it waits for a bot.
func (c ChatConnector) Links(ctx context.Context, chat domain.ChatGrant) (deliver.BotLinks, error) {
	bot := c.Apps.Bots[chat.Type]
	if bot == nil || chat.Code == "" {
		return deliver.BotLinks{}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, app.CallTimeout)
	defer cancel()
	return bot.Links(ctx, chat.Code)
}

// HandleEvent acts on what a type's bot has been told, once. After an error the event may be given again.
func (c ChatConnector) HandleEvent(ctx context.Context, typeName string, event deliver.BotEvent) error {
	var act func(context.Context, string, deliver.BotEvent) error
	switch {
	case event.Removed != "":
		act = c.botRemoved
	case event.Moved != nil:
		act = c.chatMoved
	case event.Code != "":
		act = c.linkOpened
	default:
		return nil
	}
	ctx = context.WithoutCancel(ctx)
	once := app.Quota(c.Store, 1, repeatWindow, "bot event", typeName, event.Chat().Value, event.ID)
	if first, err := c.Store.Spend(ctx, once); !first {
		return err
	}
	if err := act(ctx, typeName, event); err != nil {
		return errors.Join(err, c.Store.Refund(ctx, once))
	}
	return nil
}

// tolerate limits the work that a chat can cause with no code, since anybody can write to the bot.
func (c ChatConnector) tolerate(ctx context.Context, typeName, act string, event deliver.BotEvent) (bool, error) {
	return c.Store.Spend(ctx, app.Quota(c.Store, 5, time.Minute, "bot chat", typeName, act, event.Chat().Value))
}

func (c ChatConnector) linkOpened(ctx context.Context, typeName string, event deliver.BotEvent) error {
	held, err := c.byToken(ctx, typeName, event.Code.Reveal())
	switch {
	case err != nil:
	case held.Grant.Chat.Stage != domain.ChatAsked:
		err = ErrStepTaken
	default:
		err = c.fail(ctx, &held, c.finish(ctx, &held, event.Place))
	}
	switch {
	case errors.Is(err, ErrGrantOver), errors.Is(err, ErrStepTaken):
		return c.answer(ctx, typeName, event, domain.Because("connect.bot.link_over"))
	case err == nil && held.Grant.Chat.Stage == domain.ChatFailed:
		// The cause is for the owner, and a group has other readers.
		return c.answer(ctx, typeName, event, domain.Because("connect.bot.failed"))
	}
	return err
}

func (c ChatConnector) answer(ctx context.Context, typeName string, to deliver.BotEvent, line domain.Reason) error {
	tolerated, err := c.tolerate(ctx, typeName, "answer", to)
	if tolerated {
		// It is a courtesy, and no reason to have the event sent again.
		_ = c.Apps.Bots[typeName].Answer(ctx, to, line.In(cmp.Or(to.Language, domain.English)))
	}
	return err
}

// botRemoved ends every shop's connection to a chat, so that none of them gets back in when somebody else adds the bot again.
func (c ChatConnector) botRemoved(ctx context.Context, typeName string, event deliver.BotEvent) error {
	if tolerated, err := c.tolerate(ctx, typeName, "removed", event); !tolerated {
		return err
	}
	return c.eachConnected(ctx, typeName, event, func(change *app.Change, to domain.Destination) {
		deliver.ShutOut(change, to.ID, c.Apps.Bots[typeName], event)
	})
}

// chatMoved does not wait for a message to find the chat's new id, or a link that is opened there before
// would make a second destination, and a removal from there would end no connection.
func (c ChatConnector) chatMoved(ctx context.Context, typeName string, event deliver.BotEvent) error {
	return c.eachConnected(ctx, typeName, event, func(change *app.Change, to domain.Destination) {
		c.Tester.Channels.Follow(change, to, event)
	})
}

// eachConnected changes the destinations, in every shop, that are connected to the event's chat.
func (c ChatConnector) eachConnected(ctx context.Context, typeName string, event deliver.BotEvent, act func(*app.Change, domain.Destination)) error {
	all, failures := c.Store.EveryShop(ctx)
	connected := func(to domain.Destination) bool {
		return to.Type == typeName && slices.Contains(to.State.Connections, event.Chat())
	}
	for _, stored := range all {
		if stored.Shop == nil || !slices.ContainsFunc(stored.Shop.Destinations, connected) {
			continue
		}
		failures = errors.Join(failures, app.Update(ctx, c.Store, stored.ID, domain.Actor{}, func(_ app.View, change *app.Change) error {
			for _, to := range change.Shop.Destinations {
				if connected(to) {
					act(change, to)
				}
			}
			return nil
		}))
	}
	return failures
}
