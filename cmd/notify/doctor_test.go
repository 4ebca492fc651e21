package main

import (
	"cmp"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"notify/adapters/keys"
	"notify/domain"
	"notify/ports/cli"
)

// doctorsComplaints returns what doctor found wrong and how to fix it, by check, and checks its exit status.
func (w *world) doctorsComplaints() map[string]string {
	w.t.Helper()
	got, complaints, status := w.try("doctor", "--json"), map[string]string{}, cli.Done
	for _, line := range jsonLines[struct {
		OK bool
		domain.Finding
	}](w.t, got.stdout) {
		if equal(w.t, "a finding is ok unless it has a remedy", line.OK, line.Fix == ""); !line.OK {
			complaints[line.Check], status = line.About+" "+line.Found+" "+line.Fix, cli.Failed
		}
	}
	equal(w.t, "doctor's status", got.status, status)
	lacks(w.t, got.stdout+got.stderr, "hunter2", cmp.Or(w.shop.PrivateToken(), "hunter2"), agovenaSecret, "/services/")
	return complaints
}

func (w *world) doctorComplainsOnlyOf(check string, parts ...string) {
	w.t.Helper()
	complaints := w.doctorsComplaints()
	contains(w.t, complaints[check], parts...)
	delete(complaints, check)
	equal(w.t, "other complaints", complaints, nil)
}

func TestDoctorFindsNothingInAHealthyInstallationAndChangesNothing(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(erasableShop)
		w.start()
		entries := len(w.entries())
		equal(t, "complaints", w.doctorsComplaints(), nil)
		contains(t, w.run("doctor"), "ok    database", "ok    key", "ok    backlog", "ok    public_url", "ok    smtp",
			"ok    source kavarna/eshop: Its credentials work", "/webhooks/kavarna/billing", "Nothing to mend")
		equal(t, "entries", len(w.entries()), entries)
		equal(t, "messages", w.inbox.Messages(), nil)
	})
}

func TestDoctorSaysWhenAShopsConcernBegan(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + everythingToERP)
	w.start()
	w.post(agovenaPath, nil, []byte("{}"))
	must(0, w.server.use.refusals.Log(w.ctx, true))(t)
	w.settle()

	contains(t, w.try("doctor", "--json").stdout, `"since":"2026-03-10T09:00:00Z"`)
	equal(t, "times that the text says so", strings.Count(w.try("doctor").stdout, "Since 2026-03-10T09:00:00Z."), 1)
}

func TestDoctorSaysWhyAStoreDoesNotOpenAndChecksTheRest(t *testing.T) {
	w := sqliteWorld(t)
	complaints := w.doctorsComplaints()
	contains(t, complaints["database"], "there is no store", "NOTIFY_DATA_DIR")
	contains(t, complaints["public_url"], "502", "notify serve")
	equal(t, "files made", w.dataFiles("*"), nil)

	w.apply(agovenaShop + everythingToERP)
	w.start()
	w.settings.SecretKey = keys.New().Encoded()
	w.doctorComplainsOnlyOf("key", "master key is wrong")
	w.settings.DatabaseURL = domain.Secret("postgres://notify:hunter2@/notify?host=" + t.TempDir())
	w.doctorComplainsOnlyOf("database", "cannot open", "Check that the database runs")
	w.settings.SecretKey, w.settings.DatabaseURL = "", ""

	path := only(t, w.dataFiles(keyFile))
	must(0, os.Chmod(path, 0o644))(t)
	w.doctorComplainsOnlyOf("key", "chmod 600")
	must(0, os.Remove(path))(t)
	w.doctorComplainsOnlyOf("key", "its master key does not")
}

func TestDoctorTellsThisNotifyFromWhateverElseAnswersAtThePublicURL(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + everythingToERP)
	other := newWorld(t, "")
	other.start()
	serving := func(handler http.Handler) string {
		server := httptest.NewServer(handler)
		t.Cleanup(server.Close)
		return server.URL
	}
	for address, complaint := range map[string]string{
		other.publicURL: "another store",
		serving(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})): "other than Notify",
		serving(http.RedirectHandler(other.publicURL, http.StatusFound)):       "redirects",
		// Not loopback by name, and yet the test's own server if it were called.
		strings.Replace(other.publicURL, "127.0.0.1", "0.0.0.0", 1): "not encrypted",
	} {
		w.settings.PublicURL = address
		w.doctorComplainsOnlyOf("public_url", complaint)
	}
}

// loginOnlyMailbox takes one password, and no mail without it.
type loginOnlyMailbox struct {
	smtp.Session
	signedIn bool
}

func (*loginOnlyMailbox) AuthMechanisms() []string { return []string{sasl.Plain} }
func (*loginOnlyMailbox) Reset()                   {}
func (*loginOnlyMailbox) Logout() error            { return nil }

func (m *loginOnlyMailbox) Auth(mechanism string) (sasl.Server, error) {
	if mechanism != sasl.Plain {
		return nil, smtp.ErrAuthUnknownMechanism
	}
	return sasl.NewPlainServer(func(_, _, password string) error {
		if m.signedIn = password == "hunter2"; !m.signedIn {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (m *loginOnlyMailbox) Mail(string, *smtp.MailOptions) error {
	if !m.signedIn {
		return &smtp.SMTPError{Code: 530, Message: "Sign in first"}
	}
	return nil
}

func TestDoctorLogsInToTheMailServer(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + newOrdersEverywhere)
	w.start()
	listener := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &loginOnlyMailbox{}, nil }))
	server.AllowInsecureAuth = true
	go server.Serve(listener) //nolint:errcheck // it ends by being closed
	defer server.Close()
	at := func(text string) domain.Secret {
		return domain.Secret(strings.Replace(text, "HOST", listener.Addr().String(), 1))
	}

	w.settings.SMTPURL = at("smtp://notify:hunter2@HOST")
	equal(t, "complaints", w.doctorsComplaints(), nil)
	for address, complaint := range map[string]string{
		"smtp://notify:hunter22@HOST": "answered 535", "smtp://HOST": "answered 530", "smtps://notify:hunter2@HOST": "NOTIFY_SMTP_URL",
	} {
		w.settings.SMTPURL = at(address)
		w.doctorComplainsOnlyOf("smtp", complaint)
	}
	for address, complaint := range map[string]string{"notify:hunter2@HOST": "must look like", "": "shop kavarna has an email destination"} {
		w.settings.SMTPURL = at(address)
		complaints := w.doctorsComplaints()
		contains(t, complaints["smtp"], complaint)
		contains(t, complaints["destination"], "Nothing can be sent to “owner”")
	}
}

func TestDoctorSaysWhatIsWrongWithSourcesDestinationsAndTheBacklog(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(erasableShop)
	w.start()

	w.post(agovenaPath, nil, []byte("{}"))
	w.restart()
	w.doctorComplainsOnlyOf("source", "kavarna/billing", "Check that the secret")
	w.inbox.Revoke("sales")
	w.sell(1)
	w.settle()
	w.doctorComplainsOnlyOf("destination", "kavarna/sales", "paused", "notify resume --shop kavarna sales")
	w.inbox.Fix("sales")
	w.run("resume", "--shop", "kavarna")
	w.drain()

	w.shop.DropRegistrations("order:create")
	w.doctorComplainsOnlyOf("source", "kavarna/eshop", "not registered: order:create")
	lacks(t, strings.Join(w.shop.RegisteredEvents(), " "), "order:create")
	w.shop.ReplacePrivateToken(true)
	w.doctorComplainsOnlyOf("source", "refused the API token")

	w.stop()
	w.clock.Advance(time.Hour)
	contains(t, w.doctorsComplaints()["backlog"], "A task has been due for", "notify serve")
	w.sellWithoutRouting(2)
	w.clock.Advance(2 * time.Minute)
	contains(t, w.doctorsComplaints()["backlog"], "A webhook has waited 2m")
}

// Rcpt knows no mailbox, not even the sender's. That does not keep mail from going out.
func (*loginOnlyMailbox) Rcpt(string, *smtp.RcptOptions) error {
	return &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 1}, Message: "User unknown"}
}
