package results

// slab copies many small slices into few arrays, which wastes less memory than allocating each.
type slab[T any] struct {
	free []T
	// size doubles, so that a small load holds little spare.
	size int
}

const largestSlab = 8192

func (s *slab[T]) clone(items []T) []T {
	if len(items) == 0 {
		return nil
	}
	if len(items) > len(s.free) {
		s.size = min(2*s.size+len(items), largestSlab)
		s.free = make([]T, max(s.size, len(items)))
	}
	clone := s.free[:len(items):len(items)]
	s.free = s.free[copy(clone, items):]
	return clone
}
