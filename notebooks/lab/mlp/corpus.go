package mlp

import (
	"context"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn/train"
	"github.com/fiedlernn/fiedlernn/notebooks/lab"
)

// corpusOptions returns the options of the notebooks' corpus: the paper's, from the
// data folder or else the generators, with few matrices at small size.
func corpusOptions() datasets.Options {
	return datasets.Options{Limit: lab.Pick(24, 0), Progress: lab.Progress("Building the corpus")}
}

// Corpus returns the corpus that the notebooks use.
func Corpus(ctx context.Context) (*datasets.Corpus, error) {
	return datasets.Load(ctx, corpusOptions())
}

// RandomSplit returns the paper's random split of the corpus.
func RandomSplit(ctx context.Context) (datasets.Split, error) { return SplitFor(ctx, train.Paper()) }

// SplitFor returns the random split of the corpus whose graphs have config's size.
func SplitFor(ctx context.Context, config train.Config) (datasets.Split, error) {
	if err := config.Validate(); err != nil {
		return datasets.Split{}, err
	}
	options := corpusOptions()
	options.Size = config.Size
	corpus, err := datasets.Load(ctx, options)
	if err != nil {
		return datasets.Split{}, err
	}
	return corpus.RandomSplit(0)
}

// FamilySplit returns the split of the corpus whose test families are unseen.
func FamilySplit(ctx context.Context) (datasets.Split, error) {
	corpus, err := Corpus(ctx)
	if err != nil {
		return datasets.Split{}, err
	}
	return corpus.FamilySplit(0)
}
