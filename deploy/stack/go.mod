module github.com/fdegym/fdegym/deploy/stack

go 1.26.0

require (
	github.com/ebitengine/purego v0.11.3
	github.com/gofrs/flock v0.13.2
)

require golang.org/x/sys v0.50.0 // indirect
