package main

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strconv"
	"sync"
	"testing"
)

var binaryDir string

func TestMain(m *testing.M) {
	if os.Getenv(floorVariable) != "" {
		serveFloor()
	}
	var err error
	if binaryDir, err = os.MkdirTemp("", "notify-test-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binaryDir)
	// Many tests wait for a disk, a browser or a process. The command line is read later, and can still override this.
	if err := flag.Set("test.parallel", strconv.Itoa(2*runtime.GOMAXPROCS(0))); err != nil {
		panic(err)
	}
	// The heap is so small that Go's default spends an eighth of the tests' time on it. Benchmarks keep that default.
	if flag.Parse(); flag.Lookup("test.bench").Value.String() == "" && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(512 << 20)
	}
	m.Run()
	closeBrowser()
}

// binary builds the real program, once. The linker is much quicker without a debugger's tables.
var binary = sync.OnceValues(func() (string, error) {
	path := filepath.Join(binaryDir, "notify")
	if output, err := exec.Command("go", "build", "-ldflags=-w", "-o", path, ".").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, output)
	}
	return path, nil
})

// childProcess is `notify serve` as the real binary, on the real clock.
type childProcess struct {
	*exec.Cmd
	url string
	// read is closed when its output has ended.
	read chan struct{}
}

var listening = regexp.MustCompile(`msg=listening address=(\S+)`)

// spawn starts a process with the world's settings and more flags, points the public URL at it, and returns once it listens.
func (w *world) spawn(flags ...string) *childProcess {
	w.t.Helper()
	command := exec.Command(must(binary())(w.t), append(append(w.flags(), "serve", "--listen=127.0.0.1:0"), flags...)...)
	command.Env = []string{}
	return w.spawnCommand(command)
}

func (w *world) spawnCommand(command *exec.Cmd) *childProcess {
	w.t.Helper()
	p := &childProcess{Cmd: command, read: make(chan struct{})}
	stderr := must(p.StderrPipe())(w.t)
	if err := p.Start(); err != nil {
		w.t.Fatal(err)
	}
	w.t.Cleanup(p.kill)

	var early bytes.Buffer
	lines := bufio.NewReader(io.TeeReader(stderr, w.output))
	for p.url == "" {
		line, err := lines.ReadString('\n')
		if early.WriteString(line); err != nil {
			close(p.read)
			w.t.Fatalf("the server ended before it listened:\n%s", &early)
		}
		if match := listening.FindStringSubmatch(line); match != nil {
			p.url = "http://" + match[1]
		}
	}
	go func() {
		defer close(p.read)
		_, _ = io.Copy(io.Discard, lines)
	}()
	w.upstream.Store(must(url.Parse(p.url))(w.t))
	return p
}

// exitStatus waits for the process to end.
func (p *childProcess) exitStatus() int {
	<-p.read
	_ = p.Wait() // the status says it
	return p.ProcessState.ExitCode()
}

func (p *childProcess) kill() {
	_ = p.Process.Kill() // it may have ended already
	p.exitStatus()
}
