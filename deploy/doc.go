// Package deploy holds the files that run a cluster in containers. Its tests check them against the
// product and the real servers, with no container engine.
package deploy
