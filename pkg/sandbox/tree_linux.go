package sandbox

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// tree is the descendants of the supervisor, as the host's /proc shows them. The supervisor
// adopts every orphan, so no process inside can leave it.
type tree struct {
	root int
	// rootChildren stays open, so that it never describes a stranger who got the same pid.
	rootChildren *os.File
	// answering is held while a process waits for the broker, when it looks stuck but is not.
	answering sync.Mutex
}

// task is a process or one of its threads.
type task struct {
	id, group     int
	state         byte
	threads       int
	residentBytes int64
	hasExeced     bool
}

// openTree opens the tree of the only child of parent.
func openTree(parent int) (*tree, error) {
	ids := childrenOf(parent, parent)
	if len(ids) != 1 {
		return nil, fmt.Errorf("cannot find the supervisor in %s", childrenFile(parent, parent))
	}
	file, err := os.Open(childrenFile(ids[0], ids[0]))
	return &tree{root: ids[0], rootChildren: file}, err
}

func (t *tree) close() { closeFiles(t.rootChildren) }

func (t *tree) children() []int {
	listing, _ := io.ReadAll(io.NewSectionReader(t.rootChildren, 0, math.MaxInt64))
	return parseIDs(listing)
}

// walk visits processes, parents first, and goes beneath those for which visit returns true.
// It says whether every process that it heard of was still there to visit.
func (t *tree) walk(visit func(task) (descend bool)) (complete bool) {
	complete = true
	for queue := t.children(); len(queue) > 0; queue = queue[1:] {
		p, ok := readTask(queue[0])
		if !ok {
			complete = false
		} else if visit(p) {
			for _, thread := range p.threadIDs() {
				queue = append(queue, childrenOf(p.id, thread)...)
			}
		}
	}
	return complete
}

func (t *tree) all() (processes []task) {
	t.walk(func(p task) bool {
		processes = append(processes, p)
		return true
	})
	return processes
}

// signalWithGroup signals a process and its group, which no fork can outrun.
func (t *tree) signalWithGroup(p task, signal unix.Signal) {
	if p.group > 1 && p.group != t.root { // a command is in the root's group while it starts
		_ = unix.Kill(-p.group, signal)
	}
	_ = unix.Kill(p.id, signal)
}

// checkTarget refuses a target of kill, a process, thread or negated group, that is not inside.
func (t *tree) checkTarget(target int) error {
	inside := func(p task) bool { return p.group == -target || slices.Contains(p.threadIDs(), target) }
	if slices.ContainsFunc(t.all(), inside) {
		return nil
	}
	return unix.ESRCH
}

func readTask(id int) (task, bool) {
	// Fields of /proc/pid/stat, counted from the one after the name.
	const state, group, flags, threads, resident = 0, 2, 6, 17, 21
	const forkedWithoutExec = 0x40
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/task/%d/stat", id, id))
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if err != nil || len(fields) <= resident {
		return task{}, false
	}
	number := func(field int) int {
		n, _ := strconv.Atoi(fields[field])
		return n
	}
	return task{
		id: id, group: number(group), state: fields[state][0],
		threads:       number(threads),
		residentBytes: int64(number(resident)) * int64(os.Getpagesize()),
		hasExeced:     number(flags)&forkedWithoutExec == 0,
	}, true
}

func (p task) stopped() bool { return p.state == 'T' || p.state == 't' }
func (p task) exited() bool  { return p.state == 'Z' || p.state == 'X' }

func (p task) threadIDs() []int {
	if p.threads <= 1 {
		return []int{p.id}
	}
	entries, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", p.id))
	ids := make([]int, len(entries))
	for i, entry := range entries {
		ids[i], _ = strconv.Atoi(entry.Name())
	}
	return ids
}

func childrenFile(process, thread int) string {
	return fmt.Sprintf("/proc/%d/task/%d/children", process, thread)
}

func childrenOf(process, thread int) []int {
	listing, _ := os.ReadFile(childrenFile(process, thread)) // one that is gone has none
	return parseIDs(listing)
}

func parseIDs(listing []byte) (ids []int) {
	for field := range bytes.FieldsSeq(listing) {
		if id, err := strconv.Atoi(string(field)); err == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

// procField reads the number on a "Name: 123" line of a /proc file, other than its first.
// It is 0 where there is no such line.
func procField(file []byte, name string) (value int64) {
	_, rest, _ := bytes.Cut(file, []byte("\n"+name+":"))
	_, _ = fmt.Fscan(bytes.NewReader(rest), &value)
	return value
}
