package health

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

// The checks of the installation.
const (
	checkDatabase = "database"
	checkDisk     = "disk"
	checkMail     = "smtp"
	checkVendors  = "vendors"
	checkStrays   = "unknown_shops"
)

// InstallationChecks lists every Check that a finding of an Installation can have.
func InstallationChecks() []string {
	return []string{checkDatabase, checkDisk, checkMail, checkVendors, checkStrays}
}

// FixDatabase is the advice for any failure of the database.
const FixDatabase = "Check that the database runs, has room on its disk, and lets this user read and write."

// Database is the store, with what an operator can ask of it.
type Database interface {
	app.Store
	// Place says where it is, without credentials.
	Place() string
	// Ready fails unless a webhook could be stored now. Refusing costs no write: it reports whether the latest one failed.
	Ready(ctx context.Context) error
	Refusing() bool
	Disk() domain.Disk
	Lag(ctx context.Context) (domain.Lag, error)
	// Onsets lists, for each kind of concern, the shops whose latest check noted its start.
	Onsets(ctx context.Context) (map[domain.ConcernKind][]domain.Onset, error)
	Strays(ctx context.Context) (strays domain.Strays, version string, err error)
	Incidents(ctx context.Context) (incidents []domain.Incident, version string, err error)
	// SaveIncidents fails with app.ErrConflict unless those stored still have the version.
	SaveIncidents(ctx context.Context, incidents []domain.Incident, version string) error
}

// Installation is the one judge of what only the operator can mend. `doctor`, the gauges, the server's log and
// the operator's mail all show its findings. One that has a Fix is a concern.
type Installation struct {
	Store     Database
	Channels  deliver.Channels
	Endpoints deliver.Endpoints
	// MailsOperator says that the operator has given an address.
	MailsOperator bool
}

// Check tries a write and looks at everything, given a try at the mail server that was just made.
func (in Installation) Check(ctx context.Context, mail domain.Outcome) []domain.Finding {
	findings := in.checkStore(in.Store.Ready(ctx))
	rest, err := in.checkServices(ctx, mailProbe{Outcome: mail, at: in.Store.Now()})
	incidents, _, recordErr := in.Store.Incidents(ctx)
	if err = cmp.Or(err, recordErr); err != nil && findings[0].Fix == "" {
		findings[0].Found, findings[0].Fix = in.Store.Place()+" cannot be read: "+err.Error(), FixDatabase
	}
	return dated(append(findings, rest...), incidents)
}

// dated gives each concern that cannot tell its own beginning the time when a server first found it.
func dated(findings []domain.Finding, incidents []domain.Incident) []domain.Finding {
	for i, finding := range findings {
		if at := indexOf(incidents, finding); at >= 0 && finding.Fix != "" {
			findings[i].Since = cmp.Or(finding.Since, incidents[at].Since)
		}
	}
	return findings
}

func indexOf(incidents []domain.Incident, finding domain.Finding) int {
	return slices.IndexFunc(incidents, func(incident domain.Incident) bool { return incident.Name() == finding.Name() })
}

// checkStore returns the database's finding, and then the disk's if that can be seen.
func (in Installation) checkStore(unready error) []domain.Finding {
	database := domain.Finding{Check: checkDatabase, Found: in.Store.Place() + " can be read and written."}
	if unready != nil {
		database.Found, database.Fix = in.Store.Place()+" cannot be written to, so webhooks get 503: "+unready.Error(), FixDatabase
	}
	room := in.Store.Disk()
	if room.Size == 0 {
		return []domain.Finding{database}
	}
	const mebibyte = 1 << 20
	disk := domain.Finding{Check: checkDisk, Found: fmt.Sprintf("The store's disk has %d of %d MiB free.", room.Free/mebibyte, room.Size/mebibyte)}
	if room.Low() {
		disk.Found += " When it is full, no webhook can be stored."
		disk.Fix = "Free some room or enlarge the disk; Notify then goes on by itself. Do not delete notify.db-wal."
	}
	return []domain.Finding{database, disk}
}

// checkServices returns what it could find out, also with an error.
func (in Installation) checkServices(ctx context.Context, probe mailProbe) ([]domain.Finding, error) {
	mail, mailErr := in.checkMail(ctx, probe)
	strays, straysErr := in.checkStrays(ctx)
	vendors, vendorsErr := in.checkVendors(ctx)
	return []domain.Finding{mail, vendors, strays}, cmp.Or(mailErr, straysErr, vendorsErr)
}
