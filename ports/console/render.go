package console

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"notify/app"
	"notify/app/access"
	"notify/app/shops"
	"notify/domain"
	"notify/templates/preview"
	"notify/templates/words"
)

//go:embed pages assets
var files embed.FS

// page is what a template is given.
type page struct {
	*request
	Title string
	// Section is the item of the menu that the page belongs to.
	Section string
	Data    any
}

type templateKey struct {
	name     string
	language *words.Language
}

var parsedPages sync.Map // templateKey to *template.Template

func pageTemplate(name string, tr *translator) (*template.Template, error) {
	key := templateKey{name, tr.catalogue}
	cached, _ := parsedPages.Load(key)
	if parsed, ok := cached.(*template.Template); ok {
		return parsed, nil
	}
	parsed, err := template.New(name).Funcs(template.FuncMap{
		"t": tr.t, "number": tr.number,
		"list": func(items ...string) []string { return items },
	}).ParseFS(files, "pages/layout.html", "pages/parts.html", "pages/"+name+".html")
	if err == nil {
		parsedPages.Store(key, parsed)
	}
	return parsed, err
}

// show renders a page, with the status of the form's mistakes if it has any.
func (r *request) show(name, section, title string, data any) error {
	parsed, err := pageTemplate(name, r.translator)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := parsed.ExecuteTemplate(&out, "layout", page{request: r, Title: title, Section: section, Data: data}); err != nil {
		return err
	}
	r.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	r.w.WriteHeader(cmp.Or(r.form.status, http.StatusOK))
	_, _ = out.WriteTo(r.w) // fails only if the browser has gone
	return nil
}

// note is a page that only says something.
type note struct {
	Icon, Tone, Text string
	Action           link
}

type link struct{ Label, URL string }

// refusal is a request that is turned away, with the key of the words that say why.
type refusal struct {
	status int
	key    string
}

func (r refusal) Error() string { return r.key }

var (
	errNotFound  = refusal{http.StatusNotFound, "not_found"}
	errSignedOut = refusal{http.StatusForbidden, "signed_out"}
)

func (r *request) fail(err error) {
	refused, known := errors.AsType[refusal](err)
	var text string
	switch code := domain.CodeOf(err); {
	case known:
	case errors.Is(err, app.ErrNoCredential):
		refused = refusal{http.StatusForbidden, "link"}
	case code == domain.NotFound:
		refused = errNotFound
	case code != domain.Internal:
		refused, text = refusal{statusOf(err), "refused"}, r.explain(err)
	default:
		refused = refusal{http.StatusInternalServerError, "internal"}
		if r.ctx.Err() == nil {
			// The pattern, since a path may hold a link's secret.
			r.log.Error("a page failed", "route", r.raw.Pattern, "error", err)
		}
	}
	action := link{r.t("error.sign_in"), r.root + "/sign-in"}
	if r.Shop != nil {
		action = link{r.t("error.back"), r.Base()}
	} else if r.Operator != nil {
		action = link{"Back to the shops", r.OperatorBase()}
	}
	r.form = r.newForm(nil)
	r.form.status = refused.status
	shown := note{Icon: "alert", Tone: "warn", Text: cmp.Or(text, r.t("error."+refused.key+".text")), Action: action}
	if err := r.show("note", "", r.t("error."+refused.key), shown); err != nil {
		http.Error(r.w, http.StatusText(refused.status), refused.status)
	}
}

func statusOf(err error) int {
	switch domain.CodeOf(err) {
	case domain.Conflict:
		return http.StatusConflict
	case domain.TooFrequent:
		return http.StatusTooManyRequests
	case domain.Forbidden:
		return http.StatusForbidden
	}
	return http.StatusUnprocessableEntity
}

// banner is a message at the top of a page.
type banner struct{ Tone, Text string }

// Banners say what the form before this page did. The query only picks among fixed words, so a link cannot put its own here.
func (r *request) Banners() (banners []banner) {
	if r.raw.Method != http.MethodGet {
		return nil
	}
	// The overview has it among the concerns.
	if r.Shop != nil && r.Shop.State.Suspension != nil && r.root+r.raw.URL.Path != r.Base() {
		banners = append(banners, banner{"warn", r.t("shop.suspended", r.Shop.State.Suspension.Reason)})
	}
	query := r.raw.URL.Query()
	add := func(tone, key string, say func(key string) string) {
		if words.Has(key) {
			banners = append(banners, banner{tone, say(key)})
		}
	}
	n, _ := strconv.Atoi(query.Get("n")) // most have no number
	add("good", "done."+query.Get("done"), func(key string) string { return r.t(key, max(n, 0)) })
	add("warn", "trouble."+query.Get("trouble"), func(key string) string {
		return strings.TrimSpace(r.t(key) + " " + r.Reason(domain.Fault(query.Get("fault"))))
	})
	return slices.Concat(banners, r.moveReport(), r.testReport())
}

// saved leads on after a change, and says so if mail that it called for did not go.
func (r *request) saved(path, what string, edited shops.Edited) error {
	problem, fault := mailProblem(edited.Unsent)
	if problem != "" && what == "confirm_first" {
		what = "saved" // its words speak of an email that has gone
	}
	return r.done(path, what, "trouble", problem, "fault", fault)
}

func mailProblem(err error) (problem, fault string) {
	unsent, failed := errors.AsType[*access.MailError](err)
	switch {
	case err == nil:
		return "", ""
	case access.MailWaits(err):
		return "mail_waits", string(unsent.Fault)
	case failed:
		return "mail", string(unsent.Fault)
	case errors.Is(err, access.ErrTooMuchMail):
		return "too_much_mail", ""
	}
	return "mail", ""
}

// DemoBar is nil outside the demo.
func (r *request) DemoBar() Demo { return r.demo }

// LanguageURL is this page in another language.
func (r *request) LanguageURL(code string) string {
	query := r.raw.URL.Query()
	query.Set("lang", code)
	return "?" + query.Encode()
}

type asset struct {
	content []byte
	version string
}

func (c *Console) readAssets() map[string]asset {
	all := map[string]asset{}
	add := func(name string, content []byte) {
		all[name] = asset{content, fmt.Sprintf("%.6x", sha256.Sum256(content))}
	}
	add("preview.css", []byte(preview.CSS+c.typesCSS()))
	embedded, _ := files.ReadDir("assets") // it is compiled in
	for _, file := range embedded {
		content, _ := files.ReadFile("assets/" + file.Name())
		add(file.Name(), content)
	}
	return all
}

// Asset is the address of a file, which changes when the file does.
func (r *request) Asset(name string) string {
	return r.root + "/assets/" + name + "?v=" + r.assets()[name].version
}

func (c *Console) serveAsset(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("file")
	if name == logoAsset && c.logo.content != nil {
		c.logo.serve(w, r)
		return
	}
	file, known := c.assets()[name]
	if !known {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if r.URL.Query().Get("v") == file.version {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(file.content))
}

func (r *request) attach(name, contentType string) {
	r.w.Header().Set("Content-Type", contentType)
	r.w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
}

// mapped converts each item.
func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
