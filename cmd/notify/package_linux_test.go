package main

import (
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"notify/adapters/keys"
)

const (
	// installVariable lets a test install the package, which is for a machine that can be thrown away.
	installVariable = "NOTIFY_TEST_INSTALL_PACKAGE"

	packagedUnit     = "/usr/lib/systemd/system/notify.service"
	packagedSettings = "/etc/notify.env"
	packagedData     = "/var/lib/notify"
)

func buildPackage(t *testing.T, version string) (deb string) {
	t.Helper()
	if testing.Short() {
		t.Skip("it compiles the whole program anew")
	}
	installed(t, "nfpm")
	installed(t, "dpkg-deb")
	dist := t.TempDir()
	release := exec.Command("../../scripts/release", version, "linux/"+runtime.GOARCH)
	release.Env = append(os.Environ(), "DIST="+dist)
	outputOfCommand(t, release)
	deb = only(t, must(filepath.Glob(dist+"/*.deb"))(t))
	contains(t, string(must(os.ReadFile(filepath.Join(dist, "notify_"+version+"_checksums.txt")))(t)), filepath.Base(deb))
	return deb
}

func runTool(t testing.TB, name string, args ...string) string {
	t.Helper()
	return outputOfCommand(t, exec.Command(name, args...))
}

func TestTheDebianPackageHasTheProgramItsUnitAndPrivateSettings(t *testing.T) {
	deb, root := buildPackage(t, "v9.8.7-rc.1"), t.TempDir()
	equal(t, "version", runTool(t, "dpkg-deb", "--field", deb, "Version"), "9.8.7~rc.1\n")
	equal(t, "conffiles", runTool(t, "dpkg-deb", "--info", deb, "conffiles"), packagedSettings+"\n")
	files := runTool(t, "dpkg-deb", "--contents", deb)
	contains(t, regexp.MustCompile(`.*/etc/notify.env`).FindString(files), "-rw-r----- root/notify ")
	lacks(t, files, packagedData, "/usr/local", "deploy/.")

	runTool(t, "dpkg-deb", "--extract", deb, root)
	contains(t, string(must(os.ReadFile(root+packagedUnit))(t)), "ExecStart=/usr/bin/notify serve")
	contains(t, runTool(t, root+"/usr/bin/notify", "--version"), "v9.8.7-rc.1")
	hasEveryNotice(t, root+"/usr/bin/notify", root+"/usr/share/doc/notify/copyright")
}

// unitCommand stands in for systemd: it takes the installed unit's user, variables, settings file and command, and no sandbox.
func unitCommand(t *testing.T, args ...string) *exec.Cmd {
	unit := map[string]string{}
	for line := range strings.Lines(string(must(os.ReadFile(packagedUnit))(t))) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		unit[name] = value
	}
	call := strings.Fields(unit["ExecStart"])
	if len(args) > 0 {
		call = append(call[:1], args...)
	}
	command := exec.Command("setpriv", append([]string{
		"--reuid", unit["User"], "--regid", unit["User"], "--init-groups", "--no-new-privs",
		"/bin/sh", "-ac", "umask " + unit["UMask"] + " && . " + unit["EnvironmentFile"] + ` && exec "$@"`, "sh",
	}, call...)...)
	command.Dir, command.Env = "/", []string{unit["Environment"]}
	return command
}

func TestTheInstalledPackageDeliversAndKeepsItsDataThroughAnUpgradeAndAPurge(t *testing.T) {
	if os.Getenv(installVariable) == "" {
		t.Skipf("the Debian package is not installed: %s is not set", installVariable)
	}
	_, noUser := user.Lookup("notify")
	_, noData := os.Stat(packagedData)
	_, noSettings := os.Stat(packagedSettings)
	_, noSystemd := os.Stat("/run/systemd/system")
	if noUser == nil || noData == nil || noSettings == nil || noSystemd == nil {
		t.Fatal("this needs a machine on which neither Notify nor systemd runs, such as a new container")
	}
	first, second := buildPackage(t, "v9.8.7"), buildPackage(t, "v9.8.8")
	t.Cleanup(func() {
		runTool(t, "sh", "-c", "dpkg --purge notify; userdel notify; rm -rf "+packagedData+" "+packagedSettings+".saved*")
	})
	w := newWorld(t, "")
	w.useRealTime()
	deliver := func(order int64) {
		server := w.spawnCommand(unitCommand(t))
		w.sell(order)
		for len(w.received("erp")) < int(order) && w.ctx.Err() == nil {
			w.pause()
		}
		contains(t, outputOfCommand(t, unitCommand(t, "doctor")), "Nothing to mend")
		must(0, server.Process.Signal(os.Interrupt))(t)
		equal(t, "the server's status", server.exitStatus(), 0)
		equal(t, "messages", len(w.received("erp")), int(order))
	}

	runTool(t, "dpkg", "--install", first)
	equal(t, "modes", runTool(t, "stat", "--format=%a %U:%G", packagedSettings, packagedData), "640 root:notify\n700 notify:notify\n")
	settings := fmt.Sprintf("NOTIFY_LISTEN=127.0.0.1:0\nNOTIFY_PUBLIC_URL=%s\nNOTIFY_ALLOW_NETWORKS=127.0.0.0/8\nNOTIFY_SECRET_KEY='%s'\nHTTP_erp=%s\n",
		w.publicURL, keys.New().Encoded().Reveal(), w.inbox.HTTPURL("erp"))
	must(0, os.WriteFile(packagedSettings, []byte(settings), 0))(t)
	must(0, os.WriteFile(packagedData+"/shop.yaml", []byte(agovenaShop+everythingToERP), 0o644))(t)
	outputOfCommand(t, unitCommand(t, "apply", packagedData+"/shop.yaml"))
	deliver(1)

	runTool(t, "dpkg", "--install", second)
	contains(t, outputOfCommand(t, unitCommand(t, "--version")), "v9.8.8")
	deliver(2)

	runTool(t, "dpkg", "--purge", "notify")
	equal(t, "what is left", must(filepath.Glob("/etc/notify*"))(t), []string{packagedSettings + ".saved"})
	runTool(t, "dpkg", "--install", second)
	must(0, os.Rename(packagedSettings+".saved", packagedSettings))(t)
	deliver(3)
	contains(t, outputOfCommand(t, unitCommand(t, "log", "verify")), "intact")
}
