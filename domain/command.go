package domain

import (
	"fmt"

	"github.com/goccy/go-json"
)

// Command says what a task does. It is stored in clear, so it holds no personal data.
type Command interface {
	// Name is the command's topic, and what it is stored under. It never changes.
	Name() string
}

var commandDecoders = []func(name string, data []byte) (Command, error){
	decodeAs[ProcessSignal], decodeAs[EvaluateReminder], decodeAs[CloseDigest], decodeAs[WriteDigest], decodeAs[RunSchedule], decodeAs[RefreshOrder],
	decodeAs[ReportImport], decodeAs[FanOut], decodeAs[SendMessage], decodeAs[ProbeOutage], decodeAs[WakeDestinations], decodeAs[SendLetter],
	decodeAs[CheckSource], decodeAs[CatchUp], decodeAs[CompareOrder], decodeAs[DisconnectSource], decodeAs[Erase], decodeAs[FinishMove],
	decodeAs[CheckHealth], decodeAs[FindOverdue], decodeAs[EscalateNotice], decodeAs[ReviewConversations], decodeAs[EditMessage],
}

// decodeAs gives nil for another command's name.
func decodeAs[C Command](name string, data []byte) (Command, error) {
	var command C
	if command.Name() != name {
		return nil, nil
	}
	err := json.Unmarshal(data, &command)
	return command, err
}

// DecodeCommand reads a command that was stored as JSON. It gives nil for a name that this version does not know.
func DecodeCommand(name string, data []byte) (Command, error) {
	for _, decode := range commandDecoders {
		switch command, err := decode(name, data); {
		case err != nil:
			return nil, fmt.Errorf("command %s: %w", name, err)
		case command != nil:
			return command, nil
		}
	}
	return nil, nil
}

// TraceOf returns the entry that a command follows from, or zero.
func TraceOf(command Command) EntryID {
	switch command := command.(type) {
	case ProcessSignal:
		return command.Webhook
	case EvaluateReminder:
		return command.Trace
	case RefreshOrder:
		return command.Trace
	case FanOut:
		return command.Trace
	case SendMessage:
		return command.Trace
	case Erase:
		return command.Trace
	}
	return 0
}
