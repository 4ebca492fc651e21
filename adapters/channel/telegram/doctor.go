package telegram

import (
	"context"
	"fmt"

	"notify/domain"
)

// Check implements deliver.Bot.
func (b *Bot) Check(ctx context.Context, botURL string) domain.Finding {
	me, err := b.profile(ctx)
	if err != nil {
		return domain.Finding{
			Found: "The bot does not answer: " + err.Error() + ".",
			Fix:   "Check that this machine reaches Telegram, and compare NOTIFY_TELEGRAM_TOKEN with the token that @BotFather gives.",
		}
	}
	name := "@" + me.Username
	if me.JoinsGroups != nil && !*me.JoinsGroups {
		return domain.Finding{Found: name + " cannot be added to groups.", Fix: "Send /setjoingroups to @BotFather, and enable it."}
	}
	if !takesWebhook(botURL) {
		return domain.Finding{Found: name + " answers. Telegram cannot post to the public URL, so the server polls for updates."}
	}
	var webhook struct {
		URL       string
		Pending   int    `json:"pending_update_count"`
		LastError string `json:"last_error_message"`
	}
	switch err := b.call(ctx, "getWebhookInfo", struct{}{}, &webhook, 0); {
	case err != nil:
		return domain.Finding{Found: name + " does not say where its updates go: " + err.Error() + ".", Fix: "Try again in a moment."}
	case webhook.URL == "":
		return domain.Finding{
			Found: name + " has no webhook.",
			Fix:   "Start `notify serve`, which sets one. If it runs, its log says why Telegram refuses, and it polls meanwhile.",
		}
	case webhook.URL != botURL:
		// The other address is not quoted, since programs often put the token in theirs.
		return domain.Finding{
			Found: name + " sends its updates to another address than " + botURL + ".",
			Fix:   "Give each installation a bot of its own, and restart `notify serve`.",
		}
	case webhook.Pending > 0 && webhook.LastError != "":
		return domain.Finding{
			Found: fmt.Sprintf("Telegram cannot post %d updates to %s: %.200q.", webhook.Pending, botURL, webhook.LastError),
			Fix:   "Let Telegram reach that address from the internet, with a certificate that a public authority has signed.",
		}
	}
	return domain.Finding{Found: name + " sends its updates to " + botURL + "."}
}
