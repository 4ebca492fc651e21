package shops

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"notify/app"
	"notify/app/access"
	"notify/app/deliver"
	"notify/app/sources"
	"notify/domain"
)

// ErrStale is the refusal to save over a change that the editor has not seen.
var ErrStale = domain.Fail(domain.Conflict, "edit.stale")

// Editing is who changes a shop in the console or API, and what they last saw.
type Editing struct {
	Shop string
	By   domain.Actor
	// Revision, if set, is what the thing to be changed must still have.
	Revision string
}

// meets reports whether a thing's current revision is one that its editor expects.
func meets(current, expected string) bool {
	return expected == "" || expected == AnyRevision || expected == current
}

// Edited is the result of an owner's change.
type Edited struct {
	Configured
	// Unsent is why some invitation or confirmation mail that it called for has not gone.
	Unsent error
}

// Editor makes the changes that owners ask for, in the console or the API.
type Editor struct {
	Configurer Configurer
	Mover      deliver.Mover
}

// edit changes a shop that exists, and writes to whoever is new in it.
func (ed Editor) edit(ctx context.Context, e Editing, change func(shop *domain.Shop) error) (Edited, error) {
	configured, err := ed.Configurer.configure(ctx, e.Shop, e.By, func(shop domain.Shop) (domain.Shop, error) {
		if shop.ID == "" {
			return shop, app.NoSuchShop(e.Shop, nil)
		}
		err := change(&shop)
		return shop, err
	}, nil)
	if err != nil {
		return Edited{}, err
	}
	// The change is saved, so its mail goes whether or not the owner waits.
	unsent := ed.Configurer.Members.Welcome(context.WithoutCancel(ctx), e.Shop, configured.added)
	return Edited{Configured: configured, Unsent: unsent}, nil
}

// AddColleague lets another address sign in, and invites it.
func (ed Editor) AddColleague(ctx context.Context, e Editing, email string) (Edited, error) {
	email, err := access.CheckEmail(email)
	if err != nil {
		return Edited{}, err
	}
	return ed.edit(ctx, e, func(shop *domain.Shop) error {
		shop.Owners = append(shop.Owners, email)
		return nil
	})
}

// RemoveColleague also ends their sessions and the API tokens that they made.
func (ed Editor) RemoveColleague(ctx context.Context, e Editing, email string) error {
	_, err := ed.edit(ctx, e, func(shop *domain.Shop) error { return dropOwner(shop, email) })
	return err
}

// PlanRemoveColleague returns the shop as RemoveColleague would leave it.
func (ed Editor) PlanRemoveColleague(shop *domain.Shop, email string) (domain.Shop, error) {
	next := shop.Clone()
	err := dropOwner(&next, email)
	return next, err
}

func dropOwner(shop *domain.Shop, email string) error {
	i := slices.Index(shop.Owners, domain.NormalEmail(email))
	if i < 0 {
		return domain.Fail(domain.NotFound, "owner.not_found")
	}
	if len(shop.Owners) == 1 {
		return errLastOwner
	}
	shop.Owners = slices.Delete(shop.Owners, i, i+1)
	return nil
}

var errLastOwner = domain.Fail(domain.Conflict, "owner.last")

// Preferences are a shop's own settings.
type Preferences struct {
	sources.Profile
	// Retention is as people write it, such as 90d. Empty leaves it to the operator.
	Retention string
}

// PreferencesOf returns a shop's, in the form that SavePreferences takes.
func PreferencesOf(shop *domain.Shop) Preferences {
	preferences := Preferences{Profile: sources.Profile{Name: shop.Name, Language: shop.Language, Timezone: shop.Timezone}}
	if shop.Retention != 0 {
		preferences.Retention = domain.FormatDuration(shop.Retention)
	}
	return preferences
}

// PreferencesRevision changes whenever a shop's preferences do.
func (ed Editor) PreferencesRevision(shop *domain.Shop) string {
	return ed.revision(shop.ID, PreferencesOf(shop))
}

// revision is keyed, since it is shown and what it stands for may hold a secret.
func (ed Editor) revision(shopID string, value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("a %T is always JSON: %v", value, err))
	}
	return ed.Configurer.Store.Fingerprint("revision", shopID, string(data))
}

// SavePreferences changes a shop's own settings.
func (ed Editor) SavePreferences(ctx context.Context, e Editing, wanted Preferences) (Edited, error) {
	return ed.edit(ctx, e, func(shop *domain.Shop) error { return ed.setPreferences(shop, e.Revision, wanted) })
}

// PlanPreferences says what SavePreferences would change.
func (ed Editor) PlanPreferences(shop *domain.Shop, revision string, wanted Preferences) (Configured, error) {
	next := shop.Clone()
	if err := ed.setPreferences(&next, revision, wanted); err != nil {
		return Configured{}, err
	}
	return ed.Configurer.plan(shop, next)
}

func (ed Editor) setPreferences(shop *domain.Shop, revision string, wanted Preferences) error {
	problems := wanted.Missing()
	var retention time.Duration
	if wanted.Retention != "" {
		var err error
		if retention, err = domain.ParseDuration(wanted.Retention); err != nil {
			problems.AddError("retention", err)
		}
	}
	if len(problems) > 0 {
		return problems
	}
	if !meets(ed.PreferencesRevision(shop), revision) {
		return ErrStale
	}
	shop.Name, shop.Language, shop.Timezone, shop.Retention = wanted.Name, wanted.Language, wanted.Timezone, retention
	return nil
}

// FileRevision changes with any change of a shop's configuration.
func FileRevision(shop *domain.Shop) string { return fmt.Sprint(shop.State.Version) }

// PlanImport says what Import would change.
func (ed Editor) PlanImport(shop *domain.Shop, file domain.Shop) (Configured, error) {
	file, err := imported(shop, file)
	if err != nil {
		return Configured{}, err
	}
	return ed.Configurer.plan(shop, file)
}

// Import makes a shop match a file that its owner brought.
func (ed Editor) Import(ctx context.Context, e Editing, file domain.Shop) (Edited, error) {
	return ed.edit(ctx, e, func(shop *domain.Shop) (err error) {
		if !meets(FileRevision(shop), e.Revision) {
			return ErrStale
		}
		*shop, err = imported(shop, file)
		return err
	})
}

// imported keeps the owners, name, language and zone that the file leaves out, so that nobody is locked out or moved to UTC by an omission.
func imported(shop *domain.Shop, file domain.Shop) (domain.Shop, error) {
	if file.ID != shop.ID {
		var problems domain.Problems
		problems.Add("shop", "edit.other_shop", shop.ID)
		return *shop, problems
	}
	file.Name = cmp.Or(strings.TrimSpace(file.Name), shop.Name)
	file.Language, file.Timezone = cmp.Or(file.Language, shop.Language), cmp.Or(file.Timezone, shop.Timezone)
	if len(file.Owners) == 0 {
		file.Owners = shop.Owners
	}
	return file, nil
}

// within makes the paths of one part's problems relative to it. Other parts' are kept only if wanted.
func within(problems domain.Problems, path string, others bool) domain.Problems {
	var kept domain.Problems
	for _, problem := range problems {
		if inner, own := strings.CutPrefix(problem.Path, path); own {
			kept.AddError(strings.TrimPrefix(inner, "."), problem.Reason)
		} else if others {
			kept = append(kept, problem)
		}
	}
	return kept
}

func errorWithin(err error, path string) error {
	if problems, ok := errors.AsType[domain.Problems](err); ok {
		return within(problems, path, true)
	}
	return err
}
