package remote

import (
	"context"
	"encoding/json"
	"errors"

	"notify/app/sources"
)

// errMemory stands in for the decoder's error, which may quote a credential.
var errMemory = errors.New("the source's stored state cannot be read")

// Recall decodes a source's memory, or the part of it that Memory names.
func Recall[Memory any](stored []byte) (Memory, error) {
	var memory, none Memory
	if len(stored) > 0 && json.Unmarshal(stored, &memory) != nil {
		return none, errMemory
	}
	return memory, nil
}

// Remember changes a source's stored memory and returns the result. change may run more than once.
func Remember[Memory any](ctx context.Context, connection sources.Connection, change func(*Memory) error) (changed Memory, err error) {
	err = connection.Remember(ctx, func(stored []byte) (_ []byte, err error) {
		if changed, err = Recall[Memory](stored); err == nil {
			err = change(&changed)
		}
		if err != nil {
			return nil, err
		}
		return json.Marshal(changed)
	})
	return changed, err
}
