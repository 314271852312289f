//go:build !goexperiment.simd || !amd64

package packed

func (g *group) addTo(sum []float32) { g.addToPlain(sum) }
