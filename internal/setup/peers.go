package setup

import (
	"context"
	"errors"
)

// peerPackages are the programs that the benchmarks compare against.
var peerPackages = []string{"python=3.12", "numpy", "scipy", "pyamg", "pytorch-cpu", "kahip", "metis=5.1.0", "suitesparse", "nauty"}

// InstallPeers installs the benchmarks' peers into .tools/peers.
func InstallPeers(ctx context.Context, root string) error {
	t := &Tools{Root: root}
	return t.installOnce(t.path("peers"), "the benchmarks' peers", func() error {
		conda, ok := condaTool()
		if !ok {
			return errors.New("the peers come from conda-forge: install micromamba, mamba or conda, or name an environment that has them in FIEDLERNN_PEERS")
		}
		return t.condaCreate(ctx, conda, t.path("peers"), peerPackages...)
	})
}
