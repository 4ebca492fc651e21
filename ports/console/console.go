// Package console is the shop owner's web console: pages rendered on the server, in
// Czech, Slovak and English, that work without JavaScript and load nothing from outside but the operator's logo.
package console

import (
	"context"
	"log/slog"
	"net/http"
	"net/url"
	"sync"

	"notify/app"
	"notify/app/access"
	"notify/app/deliver"
	"notify/app/fleet"
	"notify/app/health"
	"notify/app/privacy"
	"notify/app/process"
	"notify/app/query"
	"notify/app/rules"
	"notify/app/shops"
	"notify/app/sources"
	"notify/domain"
)

// UseCases are those that the console offers.
type UseCases struct {
	Sessions     access.Sessions
	SignOns      *access.SignOns
	SignUps      access.SignUps
	Links        access.Links
	Tokens       access.Tokens
	Operators    access.Operators
	Fleet        fleet.UseCases
	Consents     access.Consents
	Invitations  access.Invitations
	Editor       shops.Editor
	Validator    shops.Validator
	Backtester   *shops.Backtester
	Tester       deliver.Tester
	Connector    shops.Connector
	Chats        shops.ChatConnector
	SourceTester *sources.Tester
	Replayer     deliver.Replayer
	Buyers       *privacy.Buyers
	Listings     process.Listings
	Monitor      health.Monitor
	Log          query.Log
	Sources      sources.Types
	Channels     deliver.Channels
	Rulebook     rules.Rulebook
	PublicURL    string
	Now          app.Clock
}

// Config is what a console needs beside its use cases.
type Config struct {
	PublicURL string
	Log       *slog.Logger
	// Mails says that the operator has set up a mail server.
	Mails bool
	Brand domain.Brand
	// Logo is served at LogoPath, if there is one.
	Logo Logo
	// Demo is nil unless the hub runs in the sandbox.
	Demo Demo
}

// Demo is the simulated world around a hub, which a bar on every page acts on.
type Demo interface {
	InboxURL() string
	// Broken reports whether the destination that Act can break is broken now.
	Broken() bool
	// Act does "order", "pay", "ship", "repeat", "break" or "mend", and returns when the hub has dealt with it.
	Act(ctx context.Context, act string) error
}

// Console serves the pages. Templates and translations are read when they are first needed.
type Console struct {
	use         UseCases
	log         *slog.Logger
	demo        Demo
	types       domain.Types
	assets      func() map[string]asset
	brand       domain.Brand
	logo        Logo
	policy      string
	translators map[domain.Language]*translator
	// root is the public URL's path, which a proxy strips from requests.
	root    string
	secure  bool
	mails   bool
	origins *http.CrossOriginProtection

	// Sign-in mail goes out after the answer, so that the answer's timing tells nothing.
	mailing  sync.WaitGroup
	mailRoom chan struct{}
}

// New makes a console.
func New(use UseCases, config Config) (*Console, error) {
	const maxMailing = 64
	public, err := url.Parse(config.PublicURL)
	if err != nil {
		return nil, err
	}
	c := &Console{
		use: use, log: config.Log, demo: config.Demo, mails: config.Mails, root: public.EscapedPath(), secure: public.Scheme == "https",
		origins: http.NewCrossOriginProtection(), mailRoom: make(chan struct{}, maxMailing),
		brand: config.Brand, logo: config.Logo, policy: contentPolicy(config), translators: translatorsOf(config.Brand),
	}
	c.types, c.assets = use.Validator.Types(), sync.OnceValue(c.readAssets)
	// A mail provider posts a one-click unsubscription from its own site, and the link is proof enough.
	c.origins.AddInsecureBypassPattern("POST /unsubscribe/{token}")
	// For a proxy that passes another Host on.
	return c, c.origins.AddTrustedOrigin(public.Scheme + "://" + public.Host)
}

// Close waits for the sign-in mail that is on its way.
func (c *Console) Close() { c.mailing.Wait() }

// Mux is where routes are added, as to an http.ServeMux.
type Mux interface {
	HandleFunc(pattern string, handler func(http.ResponseWriter, *http.Request))
}

type handler func(*request) error

// Register adds the routes. Whatever is under /shops/{shop} needs a session of that very shop.
func (c *Console) Register(mux Mux) {
	mux.HandleFunc("GET /assets/{file}", c.serveAsset)
	for pattern, handle := range map[string]handler{
		"GET /{$}":                                 home,
		"GET /sign-in":                             showSignIn,
		"POST /sign-in":                            requestSignIn,
		"POST /sign-out":                           signOut,
		"GET /enter/{link}":                        showLink,
		"POST /enter/{link}":                       useLink,
		"GET /sign-up":                             showSignUp,
		"POST /sign-up":                            requestSignUp,
		"GET /join/{link}":                         showJoin,
		"POST /join/{link}":                        join,
		"GET /confirm/{token}":                     askRecipient(domain.ConsentGiven),
		"POST /confirm/{token}":                    answerRecipient(domain.ConsentGiven),
		"GET /unsubscribe/{token}":                 askRecipient(domain.ConsentWithdrawn),
		"POST /unsubscribe/{token}":                answerRecipient(domain.ConsentWithdrawn),
		"GET " + deliver.RedirectURL("", "{type}"): returnFromVendor,
		"GET /shoptet/settings":                    showShoptetSettings,
	} {
		mux.HandleFunc(pattern, c.serve(handle))
	}
	c.registerOperator(mux)

	get := func(path string, handle handler) { mux.HandleFunc("GET /shops/{shop}"+path, c.serve(signedIn(handle))) }
	post := func(path string, handle handler) {
		mux.HandleFunc("POST /shops/{shop}"+path, c.serve(signedIn(handle)))
	}
	get("", showOverview)
	post("/dismiss", dismissConcern)
	get("/setup", showSetup)
	post("/setup", adoptTemplates)

	get("/activity", showActivity)
	get("/activity.csv", exportActivity)
	get("/activity/{entry}", showEvent)
	get("/activity/{entry}/body", downloadWebhook)
	get("/story", showSubject)
	get("/lists/{entry}", showList)
	get("/lists/{entry}/csv", exportList)
	post("/replay", replay)

	get("/rules", showRules)
	get("/new-rule", showNewRule)
	post("/new-rule", editRule)
	get("/rules/{id}", showRule)
	post("/rules/{id}", editRule)
	post("/rules/{id}/switch", switchPart(c.use.Editor.RuleParts(), "/rules"))
	get("/rules/{id}/remove", askRemoval(c.use.Editor.RuleParts(), "rules"))
	post("/rules/{id}/remove", removePart(c.use.Editor.RuleParts(), "/rules"))
	get("/rules/{id}/history", showRuleHistory)
	post("/rules/{id}/restore", restoreRule)

	get("/destinations", showDestinations)
	get("/new-destination", showNewDestination)
	post("/new-destination", saveDestination)
	post("/connect", beginConnecting)
	get("/connect/{grant}", showConnecting)
	post("/connect/{grant}", chooseRoom)
	get("/connect/{grant}/stage", showStage)
	post("/connect/{grant}/cancel", cancelConnecting)
	get("/destinations/{id}", showDestination)
	post("/destinations/{id}", saveDestination)
	post("/destinations/{id}/test", testDestination)
	post("/destinations/{id}/ask-again", askAgain)
	post("/destinations/{id}/switch", switchDestination)
	get("/destinations/{id}/remove", askDestinationRemoval)
	post("/destinations/{id}/remove", removeDestination)
	get("/destinations/{id}/move", showMove)
	post("/destinations/{id}/move", moveMessages)

	get("/sources", showSources)
	get("/new-source", showNewSource)
	post("/new-source", saveSource)
	get("/sources/{id}", showSource)
	post("/sources/{id}", saveSource)
	post("/sources/{id}/test", testSource)
	get("/sources/{id}/authorized/{grant}", endOneClick)
	post("/sources/{id}/switch", switchPart(c.use.Editor.SourceParts(), "/sources"))
	get("/sources/{id}/remove", askRemoval(c.use.Editor.SourceParts(), "sources"))
	post("/sources/{id}/remove", removePart(c.use.Editor.SourceParts(), "/sources"))

	get("/settings", showPreferences)
	post("/settings", savePreferences)
	get("/settings/colleagues", showColleagues)
	post("/settings/colleagues", addColleague)
	get("/settings/colleagues/remove", askToRemoveColleague)
	post("/settings/colleagues/invite-again", inviteAgain)
	post("/settings/colleagues/remove", removeColleague)
	get("/settings/tokens", showTokens)
	post("/settings/tokens", createToken)
	post("/settings/tokens/{id}/revoke", revokeToken)
	get("/settings/file", showFile)
	post("/settings/file", importFile)
	get("/settings/shop.yaml", exportFile)
	get("/settings/privacy", showPrivacy)
	post("/settings/privacy", findBuyer)
	post("/settings/privacy/export", exportBuyer)
	post("/settings/privacy/erase", eraseBuyer)
	get("/settings/changes", showChanges)

	if c.demo != nil {
		post("/demo", actInDemo)
	}
}

func actInDemo(r *request) error {
	act := r.form.Get("act")
	if err := r.demo.Act(r.ctx, act); err != nil {
		return err
	}
	return r.done("/activity", "demo_"+act)
}
