// Package neural runs the project's trained networks on sparse graphs, in plain
// Go and without GoMLX. Package train makes their weights.
//
// An [MLP] is the paper's network, which reads the Laplacian of a graph of one
// fixed size. A [Network] is the project's own, which reads the structure of any
// graph; a trained one is built in.
package neural
