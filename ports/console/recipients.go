package console

import (
	"notify/app/access"
	"notify/domain"
)

type recipientPage struct {
	Icon, Text string
	// Button posts to its URL. Once the page is Done, the button undoes the choice.
	Button link
	Done   bool
}

// askRecipient changes nothing, because a mail scanner opens every link.
func askRecipient(answer domain.Consent) handler {
	return func(v *request) error {
		subscription, err := v.use.Consents.Subscription(v.ctx, access.ConsentToken(v.r.PathValue("token")), answer)
		if err != nil {
			return err
		}
		return v.showSubscription(subscription, answer)
	}
}

func answerRecipient(answer domain.Consent) handler {
	return func(v *request) error {
		subscription, err := v.use.Consents.Answer(v.ctx, access.ConsentToken(v.r.PathValue("token")), answer)
		if err != nil {
			return err
		}
		return v.showSubscription(subscription, answer)
	}
}

func (v *request) showSubscription(s access.Subscription, answer domain.Consent) error {
	v.prefer(s.Language)
	key, shown := "recipient.ask_"+string(answer), recipientPage{Icon: "mail", Done: s.Consent == answer}
	if shown.Done {
		key, shown.Icon = "recipient."+string(answer), "check"
	}
	shown.Text, shown.Button = v.t(key+".text", s.ShopName), link{v.t("recipient.confirm"), v.root + "/confirm/" + string(s.Confirm)}
	if (answer == domain.ConsentWithdrawn) != shown.Done {
		shown.Button = link{v.t("recipient.unsubscribe"), v.root + "/unsubscribe/" + string(s.Unsubscribe)}
	}
	return v.show("recipient", "", v.t(key), shown)
}
