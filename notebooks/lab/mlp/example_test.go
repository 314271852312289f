package mlp_test

import (
	"context"
	"fmt"

	"github.com/fiedlernn/fiedlernn/notebooks/lab"
	"github.com/fiedlernn/fiedlernn/notebooks/lab/mlp"
)

func ExampleModel() {
	ctx := context.Background()
	config := mlp.Paper()
	config.Size = 16
	split := lab.Must(mlp.SplitFor(ctx, config))
	model := lab.Must(mlp.Model(ctx, config, split)) // trained now, or read from the cache
	fmt.Println(len(lab.Must(model.Estimate(split.Test[0].Graph))))
	// Output: 16
}
