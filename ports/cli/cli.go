// Package cli is the command line. Results go to standard output, and logs and progress to standard error.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os/user"
	"time"

	"github.com/alecthomas/kong"

	"notify/app"
	"notify/app/access"
	"notify/app/deliver"
	"notify/app/fleet"
	"notify/app/health"
	"notify/app/ingest"
	"notify/app/privacy"
	"notify/app/process"
	"notify/app/query"
	"notify/app/rules"
	"notify/app/shops"
	"notify/app/sources"
	"notify/domain"
)

// The exit statuses.
const (
	Done       = 0
	Failed     = 1
	WrongUsage = 2
)

// Program is what the commands need put together.
type Program interface {
	Maintenance
	Version() string
	Offline(settings Settings) (Offline, error)
	// Open fails with domain.NotFound if there is no store and it may not create one.
	Open(ctx context.Context, settings Settings, create bool) (UseCases, Archive, error)
	// Serve and Demo run until ctx ends.
	Serve(ctx context.Context, settings Settings) error
	Demo(ctx context.Context, settings Settings, once bool, out io.Writer) error
}

// Offline are the use cases that need no store.
type Offline struct {
	Validator shops.Validator
	Previewer shops.Previewer
	Rulebook  rules.Rulebook
}

// UseCases are those that need one.
type UseCases struct {
	Configurer shops.Configurer
	Backtester *shops.Backtester
	Checker    sources.Checker
	Router     ingest.Router
	Replayer   deliver.Replayer
	Mover      deliver.Mover
	Resumer    deliver.Resumer
	Monitor    health.Monitor
	Links      access.Links
	SignUps    access.SignUps
	Tokens     access.Tokens
	Operators  access.Operators
	Fleet      fleet.UseCases
	Eraser     privacy.Eraser
	Buyers     *privacy.Buyers
	Log        query.Log
	Listings   process.Listings
	PublicURL  string
	Now        app.Clock
}

// Process is the command's surroundings.
type Process struct {
	Args           []string
	Stdout, Stderr io.Writer
	// Lookup gives the value of a ${NAME} in a shop file.
	Lookup func(name string) (string, bool)
}

type grammar struct {
	settingFlags `embed:"" group:"Settings"`
	Version      kong.VersionFlag `help:"Print the version and exit."`

	Demo  demoCommand  `cmd:"" help:"Open the console on a simulated shop with a week of history and a local inbox. Needs no account or setting."`
	Serve serveCommand `cmd:"" help:"Migrate the database, then run the hub."`

	Check     checkCommand     `cmd:"" help:"List a shop file's mistakes. Changes nothing."`
	Apply     applyCommand     `cmd:"" help:"Make a shop match its file, all or nothing."`
	Export    exportCommand    `cmd:"" help:"Print a shop as a file, without secrets, or one buyer's data."`
	Templates templatesCommand `cmd:"" help:"List the ready rules."`
	Preview   previewCommand   `cmd:"" help:"Show a rule's message as each channel would get it. Sends nothing."`
	Backtest  backtestCommand  `cmd:"" help:"Show what a file's rules would have sent. Sends and fetches nothing."`

	Log        logCommand          `cmd:"" help:"Read or verify the log."`
	Deliveries deliveriesCommand   `cmd:"" help:"List messages and how far each has come."`
	Replay     replayCommand       `cmd:"" help:"Send deliveries again; by default the dead letters."`
	Resume     resumeCommand       `cmd:"" help:"Release a paused destination's messages, after it was mended at the vendor's end."`
	Move       moveMessagesCommand `cmd:"" help:"Move the held, waiting and failed messages of a destination to another."`
	Dismiss    dismissCommand      `cmd:"" help:"Dismiss a concern that cannot be mended, until something new adds to it."`
	Source     sourceCommand       `cmd:"" help:"Move a Shoptet source's webhooks, or renew its signature key."`

	fleetCommands  `embed:""`
	accessCommands `embed:""`
	storeCommands  `embed:""`
}

// session is what every command runs with.
type session struct {
	Process
	ctx      context.Context
	program  Program
	settings Settings
}

// usageError is a mistake in how the program was called.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported fails a command that has said why.
var errReported = errors.New("already reported")

// exit carries kong's wish to end the process, as after --help.
type exit int

// Run runs one command and returns its exit status.
func Run(ctx context.Context, program Program, process Process) (status int) {
	defer func() {
		switch stopped := recover().(type) {
		case nil:
		case exit:
			status = int(stopped)
		default:
			panic(stopped)
		}
	}()
	var commands grammar
	parser := kong.Must(&commands,
		kong.Name("notify"), kong.Description("Notify tells e-shop owners what happens in their shop."),
		kong.Writers(process.Stdout, process.Stderr), kong.Exit(func(code int) { panic(exit(code)) }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true}),
		kong.Vars{"version": "notify " + program.Version()},
	)
	parsed, err := parser.Parse(process.Args)
	var settings Settings
	if err == nil {
		settings, err = commands.parse(process.Stderr)
	}
	if err != nil {
		err = usageError{err}
	} else {
		err = parsed.Run(&session{Process: process, ctx: ctx, program: program, settings: settings})
	}

	_, wrongUsage := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return Done
	case wrongUsage:
		fmt.Fprintf(process.Stderr, "notify: %s\nRun `%s --help` to see what it takes.\n", printable(withoutLogins(err.Error(), process.Args)), commandOf(parsed, err))
		return WrongUsage
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		fmt.Fprintln(process.Stderr, "notify: interrupted")
	case !errors.Is(err, errReported):
		fmt.Fprintf(process.Stderr, "notify: %s\n", printable(err.Error()))
	}
	return Failed
}

// commandOf names the command that was called, as far as it could be read.
func commandOf(parsed *kong.Context, err error) string {
	if failure, ok := errors.AsType[*kong.ParseError](err); ok {
		parsed = failure.Context
	}
	if parsed == nil || parsed.Selected() == nil {
		return "notify"
	}
	return parsed.Selected().FullPath()
}

// withUseCases runs a command against a store that must exist.
func (s *session) withUseCases(run func(UseCases, Archive) error) error {
	return s.withStore(false, run)
}

func (s *session) withStore(create bool, run func(UseCases, Archive) error) error {
	// The commands say what they did themselves, but one that migrates the store has to show its progress.
	settings := s.settings
	if !create {
		settings.Log = slog.New(slog.NewTextHandler(s.Stderr, &slog.HandlerOptions{Level: slog.LevelError}))
	}
	use, archive, err := s.program.Open(s.ctx, settings, create)
	if err != nil {
		return err
	}
	return errors.Join(run(use, archive), archive.Close())
}

// operator is who runs the command, as the log names them.
func operator() domain.Actor {
	actor := domain.Actor{Via: domain.ViaCommandLine}
	if current, err := user.Current(); err == nil {
		actor.Name = current.Username
	}
	return actor
}

type serveCommand struct{}

func (serveCommand) Run(s *session) error { return s.program.Serve(s.ctx, s.settings) }

type demoCommand struct {
	Once bool `help:"Send one order through, print the messages that arrived, and exit."`
}

func (c demoCommand) Run(s *session) error {
	return s.program.Demo(s.ctx, s.settings, c.Once, s.Stdout)
}

// duration is a flag that also takes days.
type duration time.Duration

func (d *duration) UnmarshalText(text []byte) error {
	parsed, err := domain.ParseDuration(string(text))
	*d = duration(parsed)
	return err
}
