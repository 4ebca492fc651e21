package health

import (
	"context"
	"maps"
	"slices"
	"strings"

	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

// CheckChatApps asks the vendor of each chat app that the operator has set up.
func CheckChatApps(ctx context.Context, apps deliver.ChatApps, publicURL string) (findings []domain.Finding) {
	for _, name := range slices.Sorted(maps.Keys(apps.Installers)) {
		finding := checkInstaller(ctx, apps.Installers[name], deliver.RedirectURL(publicURL, name))
		finding.Check, finding.About = "chat_app", name
		findings = append(findings, finding)
	}
	for _, name := range slices.Sorted(maps.Keys(apps.Bots)) {
		finding := apps.Bots[name].Check(ctx, deliver.BotURL(publicURL, name))
		finding.Check, finding.About = "chat_app", name
		findings = append(findings, finding)
	}
	return findings
}

// checkInstaller offers a code that is none. A vendor that finds fault only with that has not refused the client.
func checkInstaller(ctx context.Context, installer deliver.Installer, redirectURL string) domain.Finding {
	if installer.NeedsHTTPS() && !strings.HasPrefix(redirectURL, "https://") {
		return domain.Finding{
			Found: "The vendor sends owners back only to an https:// address, and this one is " + redirectURL + ".",
			Fix:   "Put a proxy with TLS in front of Notify, and set NOTIFY_PUBLIC_URL to its https:// address.",
		}
	}
	ctx, cancel := context.WithTimeout(ctx, app.CallTimeout)
	defer cancel()
	if _, err := installer.Exchange(ctx, "doctor", redirectURL); err != nil && domain.CodeOf(err) != domain.Invalid {
		return domain.Finding{
			Found: "A trial failed: " + strings.TrimSuffix(err.Error(), ".") + ".",
			Fix:   "Check that this machine reaches the vendor, and compare the client id and secret with those on the app's page there.",
		}
	}
	return domain.Finding{Found: "The vendor does not refuse the client id and secret. The app's redirect URL must be " + redirectURL + "."}
}
