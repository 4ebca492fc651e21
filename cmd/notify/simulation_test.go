package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"notify/adapters/sandbox/testdb"
)

// The simulation plays days of a shop's life against the whole program, and compares what arrived with what is owed.
//
//	simulation_script_test.go    what can happen, and how often
//	simulation_stage_test.go     the shop's set-up, the passing of time, and the trace
//	simulation_model_test.go     what is true of each order
//	simulation_messages_test.go  what a received message claims
//	simulation_checks_test.go    what is owed, and what must not be said
//	simulation_health_test.go    that the owner learns of what is missing
//	simulation_threads_test.go   that each order is one conversation, whose first message ends up true
//
// A seed fixes the script. It does not fix how the program's goroutines interleave, so a race may need -count to show again.
var (
	firstSeed = flag.Uint64("sim.first", 1, "the simulation's first seed")
	seedCount = flag.Uint64("sim.count", 24, "how many seeds to play")
	oneSeed   = flag.Uint64("sim.seed", 0, "play only this seed, and print its story")
	shrinking = flag.Bool("sim.shrink", false, "leave out every step that a failure does not need")
	showLog   = flag.Bool("sim.log", false, "print Notify's log after a story")
)

// postgresShare is how many seeds there are for each that runs on PostgreSQL, if there is a server.
const postgresShare = 3

func TestSimulation(t *testing.T) {
	t.Parallel()
	first, count := *firstSeed, *seedCount
	if *oneSeed != 0 {
		first, count = *oneSeed, 1
	}
	for seed := first; seed < first+count; seed++ {
		t.Run(fmt.Sprintf("seed=%d", seed), func(t *testing.T) {
			t.Parallel()
			result := playSeed(t, seed, nil)
			if len(result.problems) > 0 && *shrinking {
				result = shrink(t, seed, result)
			}
			switch {
			case len(result.problems) > 0:
				t.Errorf("%s\n\nWrong:\n%s\n\nPlay it again: go test ./cmd/notify -run TestSimulation -sim.seed %d -sim.shrink",
					result.story, strings.Join(result.problems, "\n"), seed)
			case *oneSeed != 0:
				t.Log(result.story)
			}
		})
	}
}

type playResult struct {
	story    string
	problems []string
}

// playSeed plays a seed's script without the skipped steps. The subtest ends the world as soon as it is done with.
func playSeed(t *testing.T, seed uint64, skipped []int) (result playResult) {
	t.Run("play", func(t *testing.T) {
		var postgresURL string
		if seed%postgresShare == 0 && os.Getenv(testdb.Variable) != "" {
			postgresURL = testdb.Postgres(t)
		}
		s := newSimulation(newWorld(t, postgresURL), seed)
		defer func() {
			if t.Failed() {
				result.problems = append(result.problems, "the failure above")
			}
			result.story = strings.Join(s.story, "\n")
		}()
		s.open()
		for number := range scriptLength {
			s.playStep(number, slices.Contains(skipped, number))
		}
		s.calmDown()
		result.problems = slices.Concat(s.problems(), s.loggedErrors())
		if *showLog {
			s.story = append(s.story, s.run("log"))
		}
		s.mustRebuildAndVerify()
	})
	return result
}

// shrink leaves out one step after another, as long as the seed still fails.
func shrink(t *testing.T, seed uint64, failure playResult) playResult {
	var skipped []int
	for number := scriptLength - 1; number >= 0; number-- {
		if result := playSeed(t, seed, append(slices.Clip(skipped), number)); len(result.problems) > 0 {
			failure, skipped = result, append(skipped, number)
		}
	}
	return failure
}
