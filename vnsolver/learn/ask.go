package learn

import (
	"context"
	"fmt"
	"image"
	"time"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/vnsolver"
)

// Reply sets a classifier's guess about one graph beside the exact answer.
type Reply struct {
	// Drawing is the picture that the ResNet read. For other methods it is the
	// paper's default drawing.
	Drawing *image.RGBA
	// Probability is the classifier's, that the graph is Hamiltonian.
	Probability float64
	// Unfamiliar reports that the graph has more vertices, or fewer, than any
	// that the classifier was trained on.
	Unfamiliar bool
	Exact      vnsolver.Answer
	// Enlarged has the same layout at a size for people, with the cycle in
	// blue if there is one.
	Enlarged *image.RGBA
}

// Ask draws g, classifies it, and gives the exact solver the given time.
func (c *Classifier) Ask(ctx context.Context, g *graph.Graph, limit time.Duration) (Reply, error) {
	probabilities, err := c.Probabilities(ctx, g)
	if err != nil {
		return Reply{}, err
	}
	n, seed := g.NumVertices(), drawingSeed(g, c.Config.Seed)
	reply := Reply{Probability: probabilities[0], Unfamiliar: n < c.MinVertices || n > c.MaxVertices}
	points, err := c.Config.Layout.Place(g, seed)
	if err != nil {
		return Reply{}, err
	}
	if reply.Drawing, err = vnsolver.DrawAt(g, points, c.Config.Style, seed); err != nil {
		return Reply{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if reply.Exact, err = vnsolver.Solve(ctx, g); err != nil {
		return Reply{}, err
	}
	large := vnsolver.Style{Size: 512, NodeSize: 11}
	if reply.Exact.Verdict == vnsolver.Hamiltonian {
		reply.Enlarged, err = vnsolver.DrawCycle(g, reply.Exact.Cycle, points, large)
	} else {
		reply.Enlarged, err = vnsolver.DrawAt(g, points, large, seed)
	}
	return reply, err
}

// String gives the guess and the exact answer, on a line each.
func (r Reply) String() string {
	text := fmt.Sprintf("Classifier: Hamiltonian with probability %.3f", r.Probability)
	if r.Unfamiliar {
		text += ", but it was trained on graphs of other sizes"
	}
	text += fmt.Sprintf("\nExact: %v (%s)", r.Exact.Verdict, r.Exact.Reason)
	if r.Exact.Cycle != nil {
		text += fmt.Sprint(", the cycle is ", r.Exact.Cycle)
	}
	return text
}
