package inbound

import (
	_ "embed" // for words.yaml
	"net/url"
	"strings"

	"notify/domain"
	"notify/domain/lazyregexp"
	"notify/templates/words"
)

var (
	topicName = lazyregexp.New(`^[\w./:-]{1,100}$`)
	hostName  = lazyregexp.New(`^[\pL\d_-]{1,63}(\.[\pL\d_-]{1,63}){0,9}$`)
)

//go:embed words.yaml
var wordsFile string

func init() { words.Add(wordsFile) }

// The settings that several sources share.
var (
	SecretSetting = domain.Setting{Key: "secret", Doc: "The secret that signs the source's webhooks", Required: true, Secret: true, Signs: true}
	// OptionalSecretSetting is for a source that can instead register its webhooks itself.
	OptionalSecretSetting = domain.Setting{Key: SecretSetting.Key, Doc: SecretSetting.Doc, Secret: true, Signs: true, Inbound: true}
	DomainSetting         = domain.Setting{
		Key: "domain", Origin: true,
		Doc: "The only shop domain that webhooks may name. Without it, links lead to the first one seen, and Shopify is held to it",
	}
)

// CheckSecret requires the secret. where says where the owner finds it.
func CheckSecret(source domain.Source, where domain.Reason) domain.Problems {
	var problems domain.Problems
	if source.Settings.Secret("secret") == "" {
		problems.Add("secret", "inbound.no_secret", where)
	}
	return problems
}

// Topic returns text if it can be the name of a vendor's event, and otherwise nothing.
func Topic(text string) string {
	if !topicName.MatchString(text) {
		return ""
	}
	return text
}

// CheckTopic refuses a topic that is not spelt like the vendor's example. Vendors
// add topics all the time, so there is no list to check against.
func CheckTopic(topic, separator, example string) error {
	if Topic(topic) == "" || !strings.Contains(topic, separator) {
		return domain.Fail(domain.Invalid, "inbound.unknown_topic", topic, example)
	}
	return nil
}

// Host returns the lower-case host name in a URL or a bare name, or nothing if there is none.
func Host(text string) string {
	if !strings.Contains(text, "://") {
		text = "//" + text
	}
	parsed, err := url.Parse(text)
	if err != nil || parsed.User != nil || !hostName.MatchString(parsed.Hostname()) {
		return ""
	}
	return strings.ToLower(parsed.Hostname())
}

// CheckDomain requires a source's domain, if it has one, to be spelt as hostOf reads it
// from a webhook. fix is for one in which hostOf finds no host.
func CheckDomain(source domain.Source, hostOf func(string) string, fix domain.Reason) domain.Problems {
	var problems domain.Problems
	switch host := hostOf(source.Settings.Text("domain")); host {
	case source.Settings.Text("domain"):
	case "":
		problems.AddError("domain", fix)
	default:
		problems.Add("domain", "inbound.host_only", host)
	}
	return problems
}
