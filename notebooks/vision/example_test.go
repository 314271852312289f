package vision_test

import (
	"fmt"

	"github.com/fiedlernn/fiedlernn/notebooks/lab"
	"github.com/fiedlernn/fiedlernn/notebooks/vision"
	"github.com/fiedlernn/fiedlernn/vnsolver/learn"
)

// The checkout keeps the outcomes of runs that are too long for a notebook.
func ExampleSelect() {
	preset := learn.Spot()
	outcomes := lab.Must(vision.Published(preset.Name, "real"))
	for _, summary := range vision.Select(outcomes, preset.Trials(preset.ResNet, false, 1000)) {
		fmt.Println(summary.Trial)
	}
	// Output:
	// small, ResNet-18, circular, 1000 samples, repeat 1
	// large, ResNet-18, circular, 1000 samples, repeat 1
}
