// Package benchmarks measures fdegym beside a peer, Inspect AI, and beside the bare work that it
// cannot avoid. docs/performance.md has the method and the figures.
package benchmarks
