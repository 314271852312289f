package learn

import (
	"context"
	"fmt"

	"github.com/fiedlernn/fiedlernn/vnsolver"
)

// shuffleSeed renumbers the vertices alike for every trial with shuffled ids.
const shuffleSeed = 1

// Trial is one training and test of the protocol.
type Trial struct {
	// Preset names the preset that the trial belongs to.
	Preset string
	// Set is [vnsolver.Small] or [vnsolver.Large].
	Set string
	// Shuffled renumbers every graph's vertices at random.
	Shuffled bool `json:",omitzero"`
	// Samples and Repeat choose the split, as in [vnsolver.Dataset.Split].
	Samples, Repeat int
	Config          Config
}

// Outcome is the result of a trial.
type Outcome struct {
	Trial Trial
	// Source and Hash identify the data set.
	Source, Hash string
	// Test holds the scores on the 500 test graphs.
	Test Scores
	// Best and History are those of the [Classifier].
	Best    int     `json:",omitzero"`
	History []Epoch `json:",omitempty"`
}

// String says what sets the trial apart from others of its preset.
func (t Trial) String() string {
	text := t.Set + ", " + t.Config.Model()
	if t.Config.Method == MethodResNet {
		text += ", " + t.Config.Layout.String()
	}
	if t.Shuffled {
		text += ", shuffled ids"
	}
	return fmt.Sprintf("%s, %d samples, repeat %d", text, t.Samples, t.Repeat+1)
}

// Run trains on the trial's split of d and tests the classifier.
func (t Trial) Run(ctx context.Context, d *vnsolver.Dataset, options Options) (*Classifier, Outcome, error) {
	if d == nil || d.Name != t.Set {
		return nil, Outcome{}, fmt.Errorf("the trial needs the %s set", t.Set)
	}
	outcome := Outcome{Trial: t, Source: d.Source, Hash: d.Hash()}
	if t.Shuffled {
		d = d.ShuffleIDs(shuffleSeed)
	}
	split, err := d.Split(t.Samples, t.Repeat)
	if err != nil {
		return nil, Outcome{}, err
	}
	classifier, err := Train(ctx, t.Config, split, options)
	if err != nil {
		return nil, Outcome{}, err
	}
	if outcome.Test, err = classifier.Evaluate(ctx, split.Test); err != nil {
		return nil, Outcome{}, err
	}
	outcome.Best, outcome.History = classifier.Best, classifier.History
	return classifier, outcome, nil
}
