package slack_test

import (
	"fmt"
	"slices"
	"testing"

	"notify/adapters/channel/channeltest"
	"notify/adapters/channel/slack"
	"notify/adapters/sandbox/inbox"
	"notify/app/deliver"
	"notify/domain"
)

const callback = "http://127.0.0.1:1/callback"

func approve(t *testing.T, installer slack.Installer) (code string) {
	back, err := inbox.Approve(t.Context(), installer.AuthorizeURL(callback, "a b&c"), "")
	if err != nil || back.Query().Get("state") != "a b&c" {
		t.Fatal(back, err)
	}
	return back.Query().Get("code")
}

func TestAnApprovalLeadsToADestinationThatPosts(t *testing.T) {
	rig := newAppRig(t)
	for i := range 250 {
		rig.Inbox.SlackChannel(fmt.Sprintf("team-%03d", i))
	}
	rig.Inbox.ArchiveChannel("general", true)
	rig.Inbox.RequireInvitation("board")
	rig.Inbox.RequireInvitation("owners")
	rig.Inbox.Invite("owners")
	installer := rig.Channel.(*slack.Channel).Installer(inbox.ClientID, inbox.ClientSecret)
	code := approve(t, installer)
	installed, err := installer.Exchange(t.Context(), code, callback)
	if err != nil || installed.Name != "Sandbox" {
		t.Fatal(installed, err)
	}
	rooms, whole, err := installer.Rooms(t.Context(), installed)
	owners := slices.IndexFunc(rooms, func(room deliver.Room) bool { return room.Name == "owners" && room.Private })
	if err != nil || !whole || len(rooms) != 254 || owners != 2 {
		t.Fatal(len(rooms), owners, whole, err)
	}
	rig.Destination.Settings = installer.Place(installed, rooms[owners]).Settings
	if arrived := rig.Deliver(t, channeltest.Order()); arrived.Name != "owners" {
		t.Errorf("it arrived in %q", arrived.Name)
	}
	if _, err := installer.Exchange(t.Context(), code, callback); domain.CodeOf(err) != domain.Invalid {
		t.Errorf("a used code gives %v", err)
	}
	rig.Inbox.RevokeToken(installed.Settings.Text("token"))
	_, _, err = installer.Rooms(t.Context(), installed)
	channeltest.Contains(t, fmt.Sprint(err), "token_revoked")
}

func TestAWrongClientSecretIsNamedAndNotQuoted(t *testing.T) {
	installer := newAppRig(t).Channel.(*slack.Channel).Installer(inbox.ClientID, channeltest.Canary)
	_, err := installer.Exchange(t.Context(), approve(t, installer), callback)
	channeltest.Contains(t, fmt.Sprint(err), "bad_client_secret")
	channeltest.Lacks(t, fmt.Sprint(err), channeltest.Canary)
}

func TestTheAuthorizationPageIsSlacksAndAsksToReadNoMessages(t *testing.T) {
	page := slack.New(nil).Installer("1.2", channeltest.Canary).AuthorizeURL(callback, "s")
	channeltest.Contains(t, page, "https://slack.com/oauth/v2/authorize?client_id=1.2", "chat%3Awrite")
	channeltest.Lacks(t, page, "history", channeltest.Canary)
}
