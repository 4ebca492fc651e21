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
	return func(r *request) error {
		subscription, err := r.use.Consents.Subscription(r.ctx, access.ConsentToken(r.raw.PathValue("token")), answer)
		if err != nil {
			return err
		}
		return r.showSubscription(subscription, answer)
	}
}

func answerRecipient(answer domain.Consent) handler {
	return func(r *request) error {
		subscription, err := r.use.Consents.Answer(r.ctx, access.ConsentToken(r.raw.PathValue("token")), answer)
		if err != nil {
			return err
		}
		return r.showSubscription(subscription, answer)
	}
}

func (r *request) showSubscription(s access.Subscription, answer domain.Consent) error {
	r.prefer(s.Language)
	key, shown := "recipient.ask_"+string(answer), recipientPage{Icon: "mail", Done: s.Consent == answer}
	if shown.Done {
		key, shown.Icon = "recipient."+string(answer), "check"
	}
	shown.Text, shown.Button = r.t(key+".text", s.ShopName), link{r.t("recipient.confirm"), r.root + "/confirm/" + string(s.Confirm)}
	if (answer == domain.ConsentWithdrawn) != shown.Done {
		shown.Button = link{r.t("recipient.unsubscribe"), r.root + "/unsubscribe/" + string(s.Unsubscribe)}
	}
	return r.show("recipient", "", r.t(key), shown)
}
