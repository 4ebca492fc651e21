package console

import (
	"maps"
	"net/http"
	"slices"

	"notify/app/deliver"
	"notify/domain"
)

// connectingPage shows how far the connecting of a chat has come.
type connectingPage struct {
	Type        string
	Stage       domain.ChatStage
	Destination string
	Rules       []string
	// URL is its own, and Back that of the page on which it began.
	URL, Back string
	// Trouble is why it has failed, or why this step cannot be shown just now.
	Trouble string

	Openings []opening

	Workspace string
	Room      *control
	// SomeRooms says that the list is not whole.
	SomeRooms bool
}

// opening is one of a bot's links.
type opening struct {
	Title, Text, Button, URL string
	QR                       qrCode
}

func showConnecting(r *request) error {
	chat, err := r.use.Chats.Progress(r.ctx, r.editing(), r.grant())
	if err != nil {
		return r.refuseStep(err, r.grant())
	}
	shown := connectingPage{
		Type: chat.Type, Stage: chat.Stage, Destination: chat.Destination, Rules: chat.Rules,
		URL: r.grantURL(r.grant()), Back: r.Base() + "/new-destination?type=" + chat.Type,
	}
	if r.Shop.Destination(chat.Destination) != nil {
		shown.Back = r.Base() + "/destinations/" + chat.Destination
	} else {
		shown.Destination = "" // trying again makes a new one
	}
	switch chat.Stage {
	case domain.ChatDone:
		return r.connected(chat)
	case domain.ChatFailed:
		r.letFormsLeave()
		shown.Trouble = r.reason(chat.Failure)
	case domain.ChatChoosing:
		r.offerRooms(&shown, chat)
	case domain.ChatAsked:
		err = r.offerLinks(&shown, chat)
	}
	if err != nil {
		return err
	}
	return r.show("connect", "destinations", r.t("connect.title", r.TypeName(chat.Type)), shown)
}

// connected leads on as after any new destination's test.
func (r *request) connected(chat domain.ChatGrant) error {
	page := "/destinations/" + chat.Destination
	switch {
	case r.Shop.Destination(chat.Destination) == nil:
		return r.redirect(r.Base() + "/destinations")
	case chat.Test == nil:
		return r.done(page, "chat_connected", "trouble", "chat_untested")
	case chat.Test.Disposition != domain.Accepted:
		return r.done(page, "saved", "trouble", "test", "fault", string(chat.Test.Fault))
	}
	return r.done(r.afterDestination(chat.Destination, true), "chat_tested")
}

func (r *request) offerRooms(shown *connectingPage, chat domain.ChatGrant) {
	rooms, whole, err := r.use.Chats.Rooms(r.ctx, chat)
	if err != nil {
		shown.Trouble = r.explain(err)
		return
	}
	var before []string
	if stored := r.Shop.Destination(chat.Destination); stored != nil {
		before = mapped(slices.Collect(maps.Keys(stored.Settings)), stored.Settings.Text)
	}
	// The name goes with the id, so that choosing need not list the rooms again, which a vendor may allow only rarely.
	options := mapped(rooms, func(room deliver.Room) option {
		label := "#" + room.Name
		if room.Private {
			label = r.t("connect.private_room", label)
		}
		return option{Value: room.ID + " " + room.Name, Label: label, Selected: slices.Contains(before, room.ID)}
	})
	field := r.form.Field("select", "room", "connect."+chat.Type+".room")
	// Only the room that is being reconnected is chosen beforehand: buyers' names must not go to the whole company by a slip.
	field.Options = append([]option{{Label: r.t("connect.choose_room")}}, options...)
	shown.Workspace, shown.Room, shown.SomeRooms = chat.Workspace.PartName(), &field, !whole
}

func (r *request) offerLinks(shown *connectingPage, chat domain.ChatGrant) error {
	links, err := r.use.Chats.Links(r.ctx, chat)
	if err != nil {
		r.log.Warn("cannot make a bot's links", "type", chat.Type, "error", err)
		r.form.status, shown.Trouble = http.StatusServiceUnavailable, r.t("connect.bot_silent", r.TypeName(chat.Type))
		return nil
	}
	for _, link := range []link{{"private", links.Private}, {"group", links.Group}} {
		if link.URL == "" {
			continue
		}
		code, err := newQRCode(link.URL)
		if err != nil {
			return err
		}
		key := "connect." + chat.Type + "." + link.Label
		shown.Openings = append(shown.Openings, opening{r.t(key), r.t(key + ".text"), r.t(key + ".button"), link.URL, code})
	}
	return nil
}
