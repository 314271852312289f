package graphnet

import "sync"

// Default returns the model that ships with the package.
var Default = sync.OnceValue(func() *Model { return Untrained(8) })
