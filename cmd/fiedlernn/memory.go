package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// A graph's arrays hold no pointers and mostly live to the end. So collecting a
// small heap costs time and frees little, while collecting a large one is cheap
// enough to do often.
const (
	firstGCPercent = 1200 // of the runtime's least heap of 4 MB
	laterGCPercent = 40
)

// tuneCollector paces the garbage collector, unless the user does.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(firstGCPercent)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, laterGCPercent)
}
