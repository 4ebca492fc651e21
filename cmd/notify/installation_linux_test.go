package main

import (
	"net/http"
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"notify/adapters/sandbox/vendors"
)

func TestAServerThatMayWriteNoMoreIsNotReadyFailsTheDoctorAndRecovers(t *testing.T) {
	w := sqliteWorld(t)
	w.useRealTime()
	w.apply(agovenaShop + everythingToERP)
	server := w.spawn()
	limitFiles := func(size uint64) {
		must(0, unix.Prlimit(server.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))(t)
	}
	readiness := func() int {
		status, _ := w.fetchText(w.publicURL + "/readyz")
		return status
	}
	sell := func(id int64) int {
		sale := vendors.Agovena{}.Sale(id, agovenaSecret, w.clock.Now())
		return w.post(agovenaPath, sale.Header, sale.Body).Status
	}
	equal(t, "readiness", readiness(), http.StatusOK)

	// Room for a small write and not for a webhook.
	limitFiles(uint64(must(os.Stat(only(t, w.dataFiles(databaseFile+"-wal"))))(t).Size()) + 12<<10)
	refused := int64(2)
	for ; sell(refused) == http.StatusOK; refused++ {
		if refused > 100 {
			t.Fatal("the limit has no effect")
		}
	}
	// A checkpoint may have made room again meanwhile.
	if readiness() == http.StatusOK {
		equal(t, "a webhook, since it says that it is ready", sell(101), http.StatusOK)
	}

	limitFiles(unix.RLIM_INFINITY)
	equal(t, "readiness with room", readiness(), http.StatusOK)
	equal(t, "the refused webhook, sent again", sell(refused), http.StatusOK)

	owner, script := w.signInTo("kavarna"), w.apiFor("kavarna")
	limitFiles(1)
	equal(t, "readiness, before any webhook has failed", readiness(), http.StatusServiceUnavailable)
	equal(t, "a webhook", sell(1), http.StatusServiceUnavailable)
	// Each failed write costs a connection, so these outlast the pool.
	for range 12 {
		sell(1)
	}
	for _, page := range []string{"", "/activity?q=1", "/rules", "/destinations", "/sources", "/settings/changes"} {
		owner.get(consoleBase + page).want(http.StatusOK)
	}
	script.call("GET", "/overview", "").status(http.StatusOK)
	contains(t, w.doctorsComplaints()["public_url"], "cannot write", "503")

	limitFiles(unix.RLIM_INFINITY)
	equal(t, "readiness with room", readiness(), http.StatusOK)
	equal(t, "a webhook", sell(1), http.StatusOK)
	equal(t, "complaints", w.doctorsComplaints(), nil)
}
