package shops

import (
	"sync"

	"notify/app"
	"notify/domain"
)

// waitingWork counts a shop's unfinished tasks by the source or rule that they need.
type waitingWork struct {
	signals, remindersOfSource, remindersOfRule map[string]int
}

// lazyWork reads the queue at most once, and only if asked.
func lazyWork(view app.QueueReader) func() (waitingWork, error) {
	return sync.OnceValues(func() (waitingWork, error) {
		work := waitingWork{signals: map[string]int{}, remindersOfSource: map[string]int{}, remindersOfRule: map[string]int{}}
		tasks, err := view.PendingTasks()
		for _, task := range tasks {
			switch cmd := task.Command.(type) {
			case domain.ProcessSignal:
				work.signals[cmd.Source]++
			case domain.EvaluateReminder:
				work.remindersOfSource[cmd.Event.Source]++
				// One that is only being checked again is written already, and goes without its rule.
				if cmd.Recheck == nil {
					work.remindersOfRule[cmd.Rule]++
				}
			}
		}
		return work, err
	})
}
