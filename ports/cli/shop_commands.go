package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"notify/app"
	"notify/app/shops"
	"notify/app/sources"
	"notify/domain"
	"notify/ports/shopfile"
)

// fileArgument is a shop file on the command line.
type fileArgument struct {
	File string `arg:"" help:"The shop file."`
}

// read parses the file. Without expand, secrets are left as typed, so their variables need not be set.
func (f fileArgument) read(s *session, expand bool) (*shopfile.File, error) {
	opened, err := os.Open(f.File)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	data, err := io.ReadAll(io.LimitReader(opened, shopfile.MaxSize+1))
	if err != nil {
		return nil, err
	}
	lookup := s.Lookup
	if !expand {
		lookup = nil
	}
	offline, err := s.program.Offline(s.settings)
	if err != nil {
		return nil, err
	}
	file, err := shopfile.Parse(data, offline.Validator.Types(), lookup)
	return file, f.report(s, file, err)
}

// report prints a file's mistakes with their lines, and passes any other error on.
func (f fileArgument) report(s *session, file *shopfile.File, err error) error {
	if problems, ok := errors.AsType[domain.Problems](err); ok {
		err = file.Locate(problems)
	}
	if mistakes, ok := errors.AsType[shopfile.Mistakes](err); ok {
		fmt.Fprintln(s.Stderr, printable(mistakes.In(f.File)))
		return errReported
	}
	return err
}

func (f fileArgument) warn(s *session, file *shopfile.File, warnings domain.Problems) {
	for i := range warnings {
		warnings[i].Reason = domain.Verbatim("warning: " + warnings[i].Reason.String())
	}
	_ = f.report(s, file, warnings.Err()) // it is only printed
}

// check validates the file alone and, if that fails, with the secrets that a store may have for it.
func (f fileArgument) check(s *session) (*shopfile.File, domain.Problems, error) {
	file, err := f.read(s, true)
	if err != nil {
		return nil, nil, err
	}
	offline, err := s.program.Offline(s.settings)
	if err != nil {
		return nil, nil, err
	}
	problems, warnings := offline.Validator.Check(file.Shop.WithDefaults())
	if len(problems) > 0 {
		err := s.withUseCases(func(use UseCases, _ Archive) error {
			stored, storedWarnings, err := use.Configurer.CheckAgainstStored(s.ctx, file.Shop)
			if err == nil {
				problems, warnings = stored, storedWarnings
			}
			return err
		})
		if err != nil && domain.CodeOf(err) != domain.NotFound {
			fmt.Fprintf(s.Stderr, "notify: stored secrets were not looked at: %v\n", err)
		}
	}
	return file, warnings, f.report(s, file, problems.Err())
}

type checkCommand struct{ fileArgument }

func (c checkCommand) Run(s *session) error {
	file, warnings, err := c.check(s)
	if err != nil {
		return err
	}
	c.warn(s, file, warnings)
	shop := file.Shop
	_, err = fmt.Fprintf(s.Stdout, "%s is valid: shop %s with %s, %s and %s.\n", c.File, shop.ID,
		plural(len(shop.Sources), "source", "sources"), plural(len(shop.Destinations), "destination", "destinations"), plural(len(shop.Rules), "rule", "rules"))
	return err
}

type applyCommand struct {
	fileArgument
	jsonFlag
	Overwrite bool `help:"Also undo edits made in the console or API."`
	DryRun    bool `help:"Only say what would change, and what that would stop or erase."`
}

func (c applyCommand) Run(s *session) error {
	// Checked first, so that a mistake does not even create a store.
	file, warnings, err := c.check(s)
	if err != nil {
		return err
	}
	err = s.withStore(!c.DryRun, func(use UseCases, _ Archive) error {
		result, consequences, err := use.Configurer.PlanApply(s.ctx, file.Shop, c.Overwrite)
		if err == nil && !c.DryRun {
			result, err = use.Configurer.Apply(s.ctx, file.Shop, operator(), c.Overwrite)
		}
		if err != nil {
			return c.report(s, file, err)
		}
		return c.print(s, file, result, consequences)
	})
	if missing, none := errors.AsType[app.NoStoreError](err); none && c.DryRun {
		// The operator may have meant another store, so the place is named.
		first := shops.Configured{Changes: domain.Shop{}.ChangesTo(file.Shop), Warnings: warnings}
		if err := c.print(s, file, first, nil); err != nil {
			return err
		}
		fmt.Fprintf(s.Stderr, "Applying it would also create the store in %s.\n", printable(missing.Place))
		return nil
	}
	return err
}

func (c applyCommand) print(s *session, file *shopfile.File, result shops.Configured, consequences []shops.Consequence) error {
	c.warn(s, file, result.Warnings)
	out := s.printer(c.jsonFlag)
	if len(result.Changes) == 0 {
		out.text("Shop %s already matches the file; nothing changed.", file.Shop.ID)
	} else if c.DryRun {
		out.text("Nothing was saved. Applying the file would make these changes:")
	}
	for _, change := range result.Changes {
		printChange(out, change, consequences)
		if change.Part == domain.PartSource && change.Action == domain.Added {
			out.text("  its webhooks go to %s", sources.WebhookURL(s.settings.ReachedAt(s.settings.Listen), file.Shop.ID, change.ID))
		}
	}
	return out.flush(nil)
}

// printChange prints a change with those of the consequences that are its own.
func printChange(out *printer, change domain.Change, consequences []shops.Consequence) {
	shown := struct {
		domain.Change
		Consequences []string `json:"consequences,omitempty"`
	}{Change: change}
	for _, consequence := range consequences {
		if consequence.Of.Target() == change.Target() {
			shown.Consequences = append(shown.Consequences, consequence.Reason.String())
		}
	}
	out.result(shown, "%s", change)
	for _, text := range shown.Consequences {
		out.text("  %s", oneLine(text))
	}
}

type exportCommand struct {
	Shop     string  `arg:"" help:"The shop's id."`
	Customer *string `placeholder:"EMAIL" help:"Print all that is stored about this buyer instead, as JSON."`
}

func (c exportCommand) Run(s *session) error {
	if c.Customer != nil {
		return exportBuyer(s, c.Shop, *c.Customer)
	}
	return s.withUseCases(func(use UseCases, _ Archive) error {
		if _, err := use.Log.LoggedShops(s.ctx, c.Shop); err != nil {
			return err
		}
		shop, err := use.Log.Shop(s.ctx, c.Shop)
		if err != nil {
			return err
		}
		data, err := shopfile.Export(*shop, use.Configurer.Validator.Types())
		if err == nil {
			_, err = s.Stdout.Write(data)
		}
		return err
	})
}

type sourceCommand struct {
	Move     moveCommand     `cmd:"" help:"Move the registered webhooks to the server's public URL."`
	RenewKey renewKeyCommand `cmd:"" help:"Replace the key that signs the registered webhooks."`
}

type sourceArguments struct {
	Shop   string `required:"" placeholder:"SHOP" help:"The shop's id."`
	Source string `arg:"" optional:"" help:"The source's id. Default: every source of the shop that has an API."`
}

func (c sourceArguments) request(s *session, request sources.Action) error {
	return s.withUseCases(func(use UseCases, _ Archive) error {
		sources, err := use.Checker.Request(s.ctx, c.Shop, c.Source, request, operator())
		out := s.printer(jsonFlag{})
		for _, source := range sources {
			out.text("Source %s: %s by the running server, or the next to start.", source, request)
		}
		return out.flush(err)
	})
}

type moveCommand struct{ sourceArguments }

func (c moveCommand) Run(s *session) error { return c.request(s, sources.MoveWebhooks) }

type renewKeyCommand struct{ sourceArguments }

func (c renewKeyCommand) Run(s *session) error { return c.request(s, sources.RenewSignatureKey) }
