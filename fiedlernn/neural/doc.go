// Package neural runs the project's trained networks on sparse graphs, in plain
// Go and without GoMLX. Package train makes their weights.
//
// An [MLP] is the paper's network, which reads the Laplacian of a graph of one
// fixed size.
package neural
