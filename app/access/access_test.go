package access_test

import (
	"errors"
	"path"
	"testing"
	"time"

	"notify/adapters/sandbox/testshop"
	"notify/app"
	"notify/app/access"
	"notify/app/sources"
	"notify/domain"
)

var operator = domain.Actor{Via: domain.ViaCommandLine, Name: "root"}

type fixture struct {
	*testshop.Shop
	t        *testing.T
	sessions access.Sessions
	tokens   access.Tokens
}

func newFixture(t *testing.T) fixture {
	s := testshop.New(t).Apply("owners: [jana@example.com, eva@example.com]")
	return fixture{s, t, access.Sessions{Store: s}, access.Tokens{Store: s}}
}

func (f fixture) link() domain.Secret {
	return domain.Secret(path.Base(testshop.Must(access.Links{Store: f}.IssueLink(f.t.Context(), testshop.ID, operator))))
}

// mailedLink stores what a letter would, for a link that belongs to no one shop.
func (f fixture) mailedLink(kind domain.CredentialKind, email string) domain.Secret {
	link := domain.Credential{Key: f.Fingerprint("pass", email), Kind: kind, Email: email, Issuer: domain.ViaEmail, ExpiresAt: f.Now().Add(time.Hour)}
	change := &app.Change{ShopID: app.SystemShop, Access: app.AccessChange{Issue: []app.HeldCredential{{Credential: link, Holder: "mail"}}}}
	testshop.Equal(f.t, "storing the link", f.Try(change), nil)
	return domain.Secret(email)
}

func (f fixture) signIn(link domain.Secret) (access.Session, error) {
	return f.sessions.SignIn(f.t.Context(), link, testshop.ID)
}

func (f fixture) visit(kind domain.CredentialKind, secret domain.Secret) (domain.Credential, error) {
	visitor, err := f.sessions.Authenticate(f.t.Context(), kind, secret)
	return visitor.Credential, err
}

func (f fixture) newToken(by domain.Actor) error {
	_, _, err := f.tokens.Create(f.t.Context(), testshop.ID, "script", by)
	return err
}

func (f fixture) tokenCount() int {
	return len(testshop.Must(f.tokens.List(f.t.Context(), testshop.ID)))
}

func failure[T any](_ T, err error) error { return err }

func TestALinkStartsASessionThatLastsUntilSigningOut(t *testing.T) {
	f := newFixture(t)
	session := testshop.Must(f.signIn(f.link()))

	credential := testshop.Must(f.visit(domain.CredentialSession, session.Secret))
	testshop.Equal(t, "shop", credential.Shop, testshop.ID)
	testshop.Equal(t, "as a token", failure(f.visit(domain.CredentialToken, session.Secret)), app.ErrNoCredential)

	testshop.Equal(t, "signing out", f.sessions.SignOut(t.Context(), credential), nil)
	testshop.Equal(t, "afterwards", failure(f.visit(domain.CredentialSession, session.Secret)), app.ErrNoCredential)
}

func TestOfTwoSignInsWithOneLinkOneGetsIn(t *testing.T) {
	f := newFixture(t)
	for _, link := range []domain.Secret{f.link(), f.mailedLink(domain.CredentialLink, "jana@example.com")} {
		f.Meanwhile = func() { testshop.Must(f.signIn(link)) }
		testshop.Equal(t, "the slower", failure(f.signIn(link)), app.ErrNoCredential)
	}
	testshop.Equal(t, "sessions", len(testshop.Must(f.Task().View.Credentials(domain.CredentialSession))), 2)
}

func TestAnOwnerWhoIsRemovedWhileSigningInGetsNoSession(t *testing.T) {
	f := newFixture(t)
	link := f.mailedLink(domain.CredentialLink, "jana@example.com")
	f.Meanwhile = func() { f.Apply("owners: [eva@example.com]") }

	testshop.Equal(t, "signing in", failure(f.signIn(link)), app.ErrNoCredential)
	testshop.Equal(t, "owners", f.Task().Shop.Owners, []string{"eva@example.com"})
}

func TestWhoeverLosesAccessBeforeTheCommitChangesNothing(t *testing.T) {
	for name, admit := range map[string]func(fixture) (who domain.Credential, dismiss func()){
		"a token is revoked": func(f fixture) (domain.Credential, func()) {
			token, secret, _ := f.tokens.Create(t.Context(), testshop.ID, "leaked", operator)
			return testshop.Must(f.visit(domain.CredentialToken, secret)), func() { _ = f.tokens.Revoke(t.Context(), testshop.ID, token.ID, operator) }
		},
		"an owner is removed": func(f fixture) (domain.Credential, func()) {
			session := testshop.Must(f.signIn(f.mailedLink(domain.CredentialLink, "jana@example.com")))
			return testshop.Must(f.visit(domain.CredentialSession, session.Secret)), func() { f.Apply("owners: [eva@example.com]") }
		},
		"a session is signed out": func(f fixture) (domain.Credential, func()) {
			session := testshop.Must(f.visit(domain.CredentialSession, testshop.Must(f.signIn(f.link())).Secret))
			return session, func() { _ = f.sessions.SignOut(t.Context(), session) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			who, dismiss := admit(f)
			f.Meanwhile = dismiss

			testshop.Equal(t, "making a token", f.newToken(who.Actor()), app.ErrNoCredential)
			testshop.Equal(t, "tokens", f.tokenCount(), 0)
		})
	}
}

func TestOfTwoTokensAtOnceOnlyOneIsTheFiftieth(t *testing.T) {
	f := newFixture(t)
	for range 49 {
		testshop.Equal(t, "within the limit", f.newToken(operator), nil)
	}
	f.Meanwhile = func() { testshop.Equal(t, "the quicker", f.newToken(operator), nil) }

	_, refused := errors.AsType[domain.Problems](f.newToken(operator))

	testshop.Equal(t, "the slower is refused", refused, true)
	testshop.Equal(t, "tokens", f.tokenCount(), 50)
}

func TestOfTwoSignUpsWithOneLinkOneMakesAShop(t *testing.T) {
	f := newFixture(t)
	signUps := access.SignUps{Store: f, Links: access.Links{Store: f, SignUpOpen: true}, Shops: f.Configurer}
	link := f.mailedLink(domain.CredentialSignUp, "new@example.com")
	var quicker access.Session
	f.Meanwhile = func() {
		quicker = testshop.Must(signUps.SignUp(t.Context(), link, sources.Profile{Name: "Quicker", Language: "en", Timezone: "UTC"}))
	}

	testshop.Equal(t, "the slower", failure(signUps.SignUp(t.Context(), link, sources.Profile{Name: "Slower", Language: "en", Timezone: "UTC"})), app.ErrNoCredential)
	testshop.Equal(t, "shops", testshop.Must(f.ShopIDs(t.Context(), true)), []string{testshop.ID, quicker.Shop})
}
