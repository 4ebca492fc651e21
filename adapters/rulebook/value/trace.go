package value

import "slices"

// Trace learns from the type checker which variables a condition or message reads,
// so that one is found also through a loop, a filter or another name.
type Trace struct {
	// Named are the variables that were asked for, and Lost all parts of those that the checker lost sight of.
	Named, Lost []string
}

// Follow returns a copy of a variable's type that reports to the trace.
func (trace *Trace) Follow(t *Type, path string) *Type {
	followed := *t
	followed.trace, followed.path, followed.Fields = trace, path, slices.Clone(t.Fields)
	if t.Element != nil {
		followed.Element = trace.Follow(t.Element, path+"[]")
	}
	for i, field := range t.Fields {
		followed.Fields[i].Type = trace.Follow(field.Type, path+"."+field.Name)
	}
	return &followed
}

func (t *Type) noteNamed() {
	if t.trace != nil {
		t.trace.Named = append(t.trace.Named, t.path)
	}
}

// LoseSight says that values of these types go on under another type, so that any part of them may be read.
func LoseSight(types ...*Type) {
	for _, t := range types {
		if t == nil {
			continue
		}
		if t.trace != nil {
			t.trace.Lost = append(t.trace.Lost, t.path)
		}
		LoseSight(t.Element)
		for _, field := range t.Fields {
			LoseSight(field.Type)
		}
	}
}
