package sqlstore

import (
	"strconv"

	"github.com/goccy/go-json"

	"notify/domain"
)

// A task's job column is a JSON object: the command under its name, and beside it the count of internal retries, if there were any.
const internalRetriesKey = "stumbles"

func (b *batch) job(command domain.Command, internalRetries int) string {
	job := `{"` + command.Name() + `":` + b.json(command)
	if internalRetries > 0 {
		job += `,"` + internalRetriesKey + `":` + strconv.Itoa(internalRetries)
	}
	return job + `}`
}

type storedJob struct {
	name            string
	command         json.RawMessage
	internalRetries int
}

// parseJob leaves the name empty if the column cannot be read.
func parseJob(column []byte) (job storedJob) {
	var members map[string]json.RawMessage
	_ = json.Unmarshal(column, &members)
	for key, value := range members {
		if key == internalRetriesKey {
			job.internalRetries, _ = strconv.Atoi(string(value))
		} else {
			job.name, job.command = key, value
		}
	}
	return job
}
