package domain

// SourceJob is recurring work for a source with an API.
type SourceJob struct {
	Source   string `json:"source"`
	Failures int    `json:"failures,omitempty"`
}
