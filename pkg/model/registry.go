package model

import "errors"

// Registry knows the providers, their keys and the prices. It is safe for concurrent use.
type Registry struct{}

// NewRegistry reads the providers' variables and the price file. It calls nobody.
func NewRegistry(getenv func(string) string) (*Registry, error) { return &Registry{}, nil }

// Check says why the model, named as provider/name, cannot be called. It calls nobody.
func (r *Registry) Check(name string) error { return errors.ErrUnsupported }

// Client returns the model of that name. Its errors are those of Check.
func (r *Registry) Client(name string) (Client, error) { return nil, errors.ErrUnsupported }
