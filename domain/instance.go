package domain

import "maps"

// Instance is one installation of a shop system. Name is empty as long as the source has not given it.
type Instance struct {
	Type string `json:"type"`
	Name string `json:"name,omitempty"`
}

// NoteInstance records what a source stands for, unless that is known already, and reports whether it was not.
func (s *ShopState) NoteInstance(sourceID string, instance Instance) bool {
	first, known := s.FirstInstances[sourceID]
	if known && (first.Type != instance.Type || first.Name != "" || instance.Name == "") {
		return false
	}
	noted := map[string]Instance{}
	maps.Copy(noted, s.FirstInstances)
	noted[sourceID], s.FirstInstances = instance, noted
	return true
}

// KeyPrefix keeps an instance's ids apart from those of others that the source has stood for. It is empty for the first.
func (s ShopState) KeyPrefix(sourceID string, instance Instance) string {
	first, known := s.FirstInstances[sourceID]
	if !known || first.Type == instance.Type && (first.Name == instance.Name || first.Name == "" || instance.Name == "") {
		return ""
	}
	return "@" + instance.Type + ":" + instance.Name + "/"
}
