package model

import (
	"encoding/json"
	"slices"
)

// Memory keeps what a conversation's requests have in common, already encoded. Without it, every
// turn costs more than the one before. The zero value is ready; one Memory serves one client.
type Memory struct{ turns []encodedTurn }

type encodedTurn struct {
	messages []Message
	// entries are JSON values, each with a comma after it.
	entries []byte
}

// encode writes a request's body.
func encode(f format, d draft) ([]byte, error) {
	field, settings := f.settings(d)
	rest, err := settings.MarshalJSON()
	if err != nil {
		return nil, err
	}
	memory := d.Memory
	if memory == nil {
		memory = &Memory{}
	}
	turns := turnsOf(d.Messages)
	if err := memory.update(f, d, turns); err != nil {
		return nil, err
	}
	size := len(field) + len(rest) + len(`{"":[],`)
	for _, turn := range memory.turns {
		size += len(turn.entries)
	}
	body := append(make([]byte, 0, size), `{"`+field+`":[`...)
	for _, turn := range memory.turns {
		body = append(body, turn.entries...)
	}
	if body[len(body)-1] == ',' {
		body = body[:len(body)-1]
	}
	return append(append(body, "],"...), rest[1:]...), nil
}

// update encodes the turns that are new or have changed.
func (m *Memory) update(f format, d draft, turns [][]Message) error {
	m.turns = append(m.turns, make([]encodedTurn, max(0, len(turns)-len(m.turns)))...)[:len(turns)]
	for i, messages := range turns {
		last := i == len(turns)-1
		if !last && slices.EqualFunc(m.turns[i].messages, messages, sameMessage) {
			continue
		}
		var turn encodedTurn
		for _, entry := range f.entries(d, messages, last) {
			text, err := json.Marshal(entry)
			if err != nil {
				return err
			}
			turn.entries = append(append(turn.entries, text...), ',')
		}
		// The last may bear a mark for the provider's cache, which it must not keep.
		if !last {
			turn.messages = slices.Clone(messages)
		}
		m.turns[i] = turn
	}
	return nil
}

// turnsOf parts a conversation into the model's messages, one by one, and the stretches between.
func turnsOf(messages []Message) (turns [][]Message) {
	start := 0
	for i, message := range messages {
		if i == len(messages)-1 || message.Role == RoleAssistant || messages[i+1].Role == RoleAssistant {
			turns, start = append(turns, messages[start:i+1]), i+1
		}
	}
	return turns
}

func sameMessage(a, b Message) bool {
	sameNative := len(a.native) == len(b.native) && (len(a.native) == 0 || &a.native[0] == &b.native[0])
	return a.Role == b.Role && a.Text == b.Text && a.CallID == b.CallID && sameNative
}
