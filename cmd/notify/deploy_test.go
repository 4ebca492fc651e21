package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestEveryAlertFiresWhenItShouldUnderPromtool(t *testing.T) {
	t.Parallel()
	tests := string(must(os.ReadFile("../../deploy/alerts_test.yml"))(t))
	for _, alert := range regexp.MustCompile(`alert: (\w+)`).FindAllStringSubmatch(string(must(os.ReadFile("../../deploy/alerts.yml"))(t)), -1) {
		if !strings.Contains(tests, `alertname="`+alert[1]+`"`) {
			t.Errorf("deploy/alerts_test.yml has no test of %s", alert[1])
		}
	}
	contains(t, outputOfCommand(t, exec.Command(installed(t, "promtool"), "test", "rules", "../../deploy/alerts_test.yml")), "SUCCESS")
}

// composeCommand finds Compose 2 or later, on its own or as Docker's plugin. `config` needs no engine.
func composeCommand(t *testing.T, args ...string) *exec.Cmd {
	for _, call := range [][]string{{"docker-compose"}, {"docker", "compose"}} {
		version, err := exec.Command(call[0], append(call[1:], "version", "--short")...).Output()
		if err == nil && !strings.HasPrefix(string(version), "1.") {
			return exec.Command(call[0], append(call[1:], args...)...)
		}
	}
	t.Skip("Docker Compose 2 or later is not installed")
	return nil
}

func TestComposeGivesTheContainersPasswordsAsTheyAreWritten(t *testing.T) {
	t.Parallel()
	const password, smtpURL = `pa$word${x}$$/#%41@: "'q\z`, `smtp://me:pa$word$$@127.0.0.1:587`
	command := composeCommand(t, "config", "--format", "json")
	command.Dir = t.TempDir()
	for name, content := range map[string]string{
		"compose.yaml": string(must(os.ReadFile("../../deploy/compose.yaml"))(t)),
		".env": "POSTGRES_PASSWORD='" + strings.ReplaceAll(password, `'`, `\'`) + "'\nNOTIFY_SMTP_URL='" + smtpURL + "'\n" +
			"NOTIFY_SECRET_KEY=a+b/c=\nNOTIFY_PUBLIC_URL=https://notify.example.com\n",
	} {
		must(0, os.WriteFile(filepath.Join(command.Dir, name), []byte(content), 0o600))(t)
	}
	var config struct {
		Services map[string]struct{ Environment map[string]string }
	}
	// Compose doubles each $ in what it prints, so that it could read that again.
	must(0, json.Unmarshal([]byte(strings.ReplaceAll(outputOfCommand(t, command), "$$", "$")), &config))(t)

	notify := config.Services["notify"].Environment
	equal(t, "the database's password", config.Services["postgres"].Environment["POSTGRES_PASSWORD"], password)
	equal(t, "Notify's", notify["PGPASSWORD"], password)
	equal(t, "the database's URL", notify["NOTIFY_DATABASE_URL"], "postgres://notify@postgres:5432/notify")
	equal(t, "the mail server's", notify["NOTIFY_SMTP_URL"], smtpURL)
	equal(t, "a value without quotes", notify["NOTIFY_SECRET_KEY"], "a+b/c=")
}
