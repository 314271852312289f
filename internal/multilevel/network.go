package multilevel

import (
	"context"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/graphnet"
	"github.com/fiedlernn/fiedlernn/internal/split"
)

// Network splits a graph by the scores of the embedded network.
type Network[W csr.Weight] struct {
	workspace graphnet.Workspace[W]
}

// Score runs the network, for a side 0 of the given share of the weight.
func (n *Network[W]) Score(ctx context.Context, g *csr.Graph[W], share float64, seed uint64) error {
	return n.workspace.Score(ctx, g, share, seed)
}

// Split bisects g by one of the latest scores, of which rank 0 is the best.
func (n *Network[W]) Split(g *csr.Graph[W], rank int, target float64, labels []int32) {
	split.Median(g, n.workspace.Candidate(rank), target, labels)
}

// NewNetworkStart returns starts from the embedded network. One run of it gives
// several, which are tried best first.
func NewNetworkStart[W csr.Weight]() Start[W] {
	var network Network[W]
	return func(ctx context.Context, g *csr.Graph[W], limits [2]int64, seed uint64, try int, labels []int32) error {
		share, rank := float64(limits[0])/float64(max(limits[0]+limits[1], 1)), try%graphnet.Candidates
		if rank == 0 {
			if err := network.Score(ctx, g, share, derive(seed, uint64(try))); err != nil {
				return err
			}
		}
		network.Split(g, rank, share*float64(g.TotalWeight), labels)
		return nil
	}
}
