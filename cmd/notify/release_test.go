package main

import (
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// runsDemoInEmptyFolder runs a binary with no settings, and returns its version.
func runsDemoInEmptyFolder(t *testing.T, path string) (version string) {
	t.Helper()
	demo := exec.Command(path, "demo", "--once")
	demo.Dir, demo.Env = t.TempDir(), []string{}
	contains(t, outputOfCommand(t, demo), "Slack", "Discord", "Email", "Kč")
	equal(t, "files left behind", len(must(os.ReadDir(demo.Dir))(t)), 0)
	return outputOfCommand(t, exec.Command(path, "--version"))
}

func TestAReleaseArchiveRunsTheDemo(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("it compiles the whole program anew, with a shell script")
	}
	dist, name := t.TempDir(), fmt.Sprintf("notify_v9.8.7_%s_%s", runtime.GOOS, runtime.GOARCH)
	release := exec.Command("../../scripts/release", "v9.8.7", runtime.GOOS+"/"+runtime.GOARCH)
	release.Env = append(os.Environ(), "DIST="+dist, "NO_DEB=1")
	archive := strings.TrimSpace(outputOfCommand(t, release))
	equal(t, "checksums", string(must(os.ReadFile(filepath.Join(dist, "notify_v9.8.7_checksums.txt")))(t)),
		fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(must(os.ReadFile(archive))(t)), name))
	files := outputOfCommand(t, exec.Command("tar", "-tzf", archive))
	contains(t, files, "docs/operations.md", "deploy/notify.service", "examples/shop.yaml")
	lacks(t, files, "deploy/.")
	outputOfCommand(t, exec.Command("tar", "-C", dist, "-xzf", archive))

	path := filepath.Join(dist, name, "notify")
	contains(t, runsDemoInEmptyFolder(t, path), "notify v9.8.7 (")
	contains(t, must(buildinfo.ReadFile(path))(t).String(), "CGO_ENABLED=0")
	hasEveryNotice(t, path, filepath.Join(dist, name, "THIRD_PARTY_NOTICES.txt"))
}

// hasEveryNotice goes by the modules that the binary itself names.
func hasEveryNotice(t *testing.T, binary, noticesFile string) {
	t.Helper()
	notices, build := string(must(os.ReadFile(noticesFile))(t)), must(buildinfo.ReadFile(binary))(t)
	wanted := []string{"Go " + build.GoVersion + "\n=", "The Go Authors", "SQLite Is Public Domain", "UNICODE LICENSE"}
	for _, module := range build.Deps {
		wanted = append(wanted, module.Path+" "+module.Version+"\n=")
	}
	for _, part := range wanted {
		if !strings.Contains(notices, part) {
			t.Errorf("the notices lack %q", part)
		}
	}
}

func TestGoInstallGivesAProgramThatRunsTheDemoAndTellsItsCommit(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles the whole program anew")
	}
	bin := t.TempDir()
	// The flag is Go's default, which GOFLAGS may have changed.
	install := exec.Command("go", "install", "-buildvcs=auto", "./cmd/notify")
	install.Dir, install.Env = "../..", append(os.Environ(), "GOBIN="+bin)
	outputOfCommand(t, install)
	version := runsDemoInEmptyFolder(t, filepath.Join(bin, "notify"))
	contains(t, version, runtime.GOOS+"/"+runtime.GOARCH)
	// Go stamps a build only in a clone, where .git is a folder.
	if git, err := os.Stat("../../.git"); err == nil && git.IsDir() && !regexp.MustCompile(`commit [0-9a-f]{12}`).MatchString(version) {
		t.Errorf("no commit in %q", version)
	}
}

func TestEverySettingIsDocumentedAndTheDeploymentFilesUseNoOther(t *testing.T) {
	w := sqliteWorld(t)
	variable := regexp.MustCompile(`NOTIFY_[A-Z_]+`)
	help := w.run("key", "rotate", "--help")
	docs := string(must(os.ReadFile("../../docs/operations.md"))(t))
	for _, name := range variable.FindAllString(help, -1) {
		if !strings.Contains(docs, "`"+name+"`") {
			t.Errorf("docs/operations.md lacks %s", name)
		}
	}
	for _, path := range []string{"Dockerfile", "deploy/compose.yaml", "deploy/notify.service", "deploy/Caddyfile", "scripts/debian/notify.env", "docs/operations.md"} {
		contains(t, help, variable.FindAllString(string(must(os.ReadFile("../../"+path))(t)), -1)...)
	}
}
