package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"notify/adapters/sqlstore"
	"notify/app/health"
	"notify/domain"
	"notify/ports/cli"
	"notify/ports/webhooks"
)

// Doctor implements cli.Program. Without a store it still checks all that needs none.
func (p program) Doctor(ctx context.Context, settings cli.Settings, shopID string, report func(domain.Finding)) {
	mail, mailErr := newMail(settings)
	if mailErr != nil {
		report(domain.Finding{Check: "smtp", Found: mailErr.Error(), Fix: "Correct it. Until then no server starts."})
		settings.SMTPURL, settings.MailFrom, settings.DKIMKey = "", "", ""
	}
	if _, err := readLogo(settings); err != nil {
		report(domain.Finding{Check: "brand", Found: err.Error(), Fix: "Correct it. Until then no server starts."})
	}
	var probed domain.Outcome
	if mailErr == nil {
		probed = mail.Rehearse(ctx)
		if signer := mail.Signer(); signer != nil {
			name, value := signer.Record()
			report(domain.Finding{Check: "dkim", Found: "Mail is signed. DNS must have a TXT record at " + name + " with: " + value})
		}
	}
	var doctor health.Doctor
	all, settingsErr := p.adapters(settings)
	if settingsErr != nil {
		report(domain.Finding{Check: "settings", Found: settingsErr.Error(), Fix: "Correct it. Until then no server starts, and the store is not checked."})
	} else if use, store, err := p.open(ctx, settings, false, nil); err != nil {
		report(unopenedStore(settings, err))
	} else {
		defer store.Close()
		doctor = use.doctor
		for _, finding := range use.watch.Installation.Check(ctx, probed) {
			if finding.Check != "smtp" || mailErr == nil {
				report(finding)
			}
		}
		report(checkKey(settings))
		report(doctor.CheckBacklog(ctx))
	}

	report(doctor.CheckPublicURL(ctx, settings.ReachedAt(settings.Listen), webhooks.Probe))
	if doctor.Store == nil && mailErr == nil {
		report(health.MailFinding(probed))
	}
	for _, finding := range health.CheckChatApps(ctx, all.Chats, settings.ReachedAt(settings.Listen)) {
		report(finding)
	}
	if doctor.Store != nil {
		for _, finding := range doctor.CheckShops(ctx, shopID) {
			report(finding)
		}
	}
}

func unopenedStore(settings cli.Settings, err error) domain.Finding {
	finding := domain.Finding{Check: "database", Found: err.Error(), Fix: health.FixDatabase}
	_, configErr := storeConfig(settings, false)
	switch code := domain.CodeOf(err); {
	case code == domain.NotFound:
		finding.Fix = "Give this command the server's NOTIFY_DATA_DIR or NOTIFY_DATABASE_URL, or create the store."
	case errors.Is(err, sqlstore.ErrWrongMasterKey), configErr != nil && !errors.Is(configErr, os.ErrPermission):
		finding.Check, finding.Fix = "key", "Give this command the key that the store was created with, or last rotated to."
	case errors.As(err, new(sqlstore.OlderFormatError)):
		finding.Fix = "If a server is migrating it, wait until that listens. Otherwise make a backup and start `notify serve`."
	case code == domain.Conflict:
		finding.Fix = "Run the version of Notify that suits the store, or restore a backup."
	}
	return finding
}

func checkKey(settings cli.Settings) domain.Finding {
	if settings.SecretKey != "" {
		return domain.Finding{Check: "key", Found: "NOTIFY_SECRET_KEY opens the store."}
	}
	path := filepath.Join(settings.DataDir, keyFile)
	// Windows keeps no such bits.
	if file, err := os.Stat(path); err == nil && file.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
		return domain.Finding{Check: "key", Found: path + " is open to other users.", Fix: "Run `chmod 600 " + path + "`."}
	}
	return domain.Finding{Check: "key", Found: path + " opens the store. Keep a copy in another place."}
}
