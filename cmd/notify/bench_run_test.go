package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

const (
	benchmarkRuns = 3
	// benchmarkPatience ends a run that hangs, which the flag -timeout does not do for a benchmark.
	benchmarkPatience = 20 * time.Minute
	// keptOutput is how much of a server's log is kept for a failure's report.
	keptOutput = 1 << 20
)

// oneRun is a part of a benchmark whose servers, files and databases go when it ends, and not when the benchmark does.
type oneRun struct {
	testing.TB
	cleanups []func()
}

func (r *oneRun) Cleanup(cleanup func()) { r.cleanups = append(r.cleanups, cleanup) }

func (r *oneRun) TempDir() string {
	dir := r.TB.TempDir()
	r.Cleanup(func() { must(0, os.RemoveAll(dir))(r) })
	return dir
}

func inOneRun[T any](b testing.TB, measure func(testing.TB) T) T {
	run := &oneRun{TB: b}
	defer func() {
		for _, cleanup := range slices.Backward(run.cleanups) {
			cleanup()
		}
	}()
	return measure(run)
}

func benchmarkWorld(b testing.TB, postgresURL string) *world {
	w := newWorld(b, postgresURL)
	ctx, cancel := context.WithTimeout(b.Context(), benchmarkPatience)
	b.Cleanup(cancel)
	w.ctx, w.output.limit = ctx, keptOutput
	w.useRealTime()
	return w
}

// figures are one run's results, by unit.
type figures map[string]float64

func (f figures) report(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	for unit, value := range f {
		b.ReportMetric(value, unit)
	}
}

// reportMedians runs a measurement three times and reports the median of each figure.
func reportMedians(b *testing.B, measure func(testing.TB) figures) {
	runs, medians := map[string][]float64{}, figures{}
	for range benchmarkRuns {
		for unit, value := range inOneRun(b, measure) {
			runs[unit] = append(runs[unit], value)
		}
	}
	for unit, values := range runs {
		medians[unit] = slices.Sorted(slices.Values(values))[len(values)/2]
	}
	medians.report(b)
}

// reportAgainstFloor is reportMedians for a measurement that has "events/s". Each run is
// set against the floor just before and just after it, since a machine's speed wanders.
func reportAgainstFloor(b *testing.B, measure func(testing.TB) figures) {
	before := inOneRun(b, floorRate)
	reportMedians(b, func(b testing.TB) figures {
		result, after := inOneRun(b, measure), floorRate(b)
		result["floor/s"], before = (before+after)/2, after
		result["×floor"] = result["events/s"] / result["floor/s"]
		return result
	})
}

func percentileMillis(durations []time.Duration, percent int) float64 {
	sorted := slices.Sorted(slices.Values(durations))
	return sorted[(len(sorted)*percent+99)/100-1].Seconds() * 1000
}

// memoryMiB reads a line of Linux's account of the process: VmRSS for now, VmHWM for the peak.
// It gives 0 once the process has ended.
func (p *childProcess) memoryMiB(line string) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
	_, value, _ := strings.Cut(string(status), line+":")
	var kibibytes float64
	_, _ = fmt.Sscan(value, &kibibytes)
	return kibibytes / 1024
}

// processorTime is what the process has used so far, from Linux's count of hundredths of a second.
func (p *childProcess) processorTime(b testing.TB) time.Duration {
	const userField, systemField = 13, 14
	fields := strings.Fields(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.Process.Pid)))(b)))
	return time.Duration(must(strconv.Atoi(fields[userField]))(b)+must(strconv.Atoi(fields[systemField]))(b)) * 10 * time.Millisecond
}

// costOf runs a command of the real binary, and returns its seconds and its peak memory.
func costOf(b testing.TB, w *world, args ...string) (seconds, peakMiB float64) {
	command := &childProcess{Cmd: exec.Command(must(binary())(b), append(w.flags(), args...)...)}
	start, ended := time.Now(), make(chan error)
	must(0, command.Start())(b)
	go func() { ended <- command.Wait() }()
	for {
		select {
		case err := <-ended:
			return must(time.Since(start).Seconds(), err)(b), peakMiB
		case <-time.After(20 * time.Millisecond):
			peakMiB = max(peakMiB, command.memoryMiB("VmHWM"))
		}
	}
}
