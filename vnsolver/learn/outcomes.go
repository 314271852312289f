package learn

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

const outcomesVersion = 1

type storedOutcome struct {
	Version int
	Outcome
}

// WriteOutcomes writes one JSON object on a line for each outcome.
func WriteOutcomes(w io.Writer, outcomes []Outcome) error {
	encoder := json.NewEncoder(w)
	for _, outcome := range outcomes {
		if err := encoder.Encode(storedOutcome{outcomesVersion, outcome}); err != nil {
			return err
		}
	}
	return nil
}

// ReadOutcomes reads what [WriteOutcomes] wrote.
func ReadOutcomes(r io.Reader) ([]Outcome, error) {
	var outcomes []Outcome
	for decoder := json.NewDecoder(r); ; {
		var stored storedOutcome
		switch err := decoder.Decode(&stored); {
		case errors.Is(err, io.EOF):
			return outcomes, nil
		case err != nil:
			return nil, fmt.Errorf("outcome %d: %w", len(outcomes)+1, err)
		case stored.Version != outcomesVersion:
			return nil, fmt.Errorf("outcome %d: version %d is not supported", len(outcomes)+1, stored.Version)
		}
		outcomes = append(outcomes, stored.Outcome)
	}
}
