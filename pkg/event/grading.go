package event

import "encoding/json"

// GradingRequested offers a sealed delivery to the graders.
type GradingRequested struct {
	// Grading is the instance under which the grader produces its events.
	Grading string `json:"grading"`
}

// GradingStarted is a grader's claim on a grading. Only one can be stored.
type GradingStarted struct {
	Worker string `json:"worker"`
}

// GradingFailed ends a grading that measured nothing. The same delivery is graded again.
type GradingFailed struct {
	Error    string  `json:"error"`
	SpentUSD float64 `json:"spent_usd,omitempty"`
}

// Graded is the measured result of a delivery, whole in itself.
type Graded struct {
	KPI       float64 `json:"kpi"`
	Baseline  float64 `json:"baseline"`
	Reference float64 `json:"reference"`
	KPIName   string  `json:"kpi_name,omitempty"`
	// Incidents are those of production. Those of the engagement are the adapter's events.
	Incidents []string `json:"incidents,omitempty"`
	Summary   string   `json:"summary,omitempty"`
	// Detail is everything else that the case's grader returned. It may hold held-out data.
	Detail json.RawMessage `json:"detail,omitempty"`
	// ScenarioHash is that of the grader used, which after a regrade is not the run's own.
	ScenarioHash string  `json:"scenario_hash"`
	Sandbox      string  `json:"sandbox"`
	SpentUSD     float64 `json:"spent_usd,omitempty"`
	Seconds      float64 `json:"seconds"`
}
