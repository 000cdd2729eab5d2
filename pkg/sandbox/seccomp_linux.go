package sandbox

import (
	"encoding/binary"
	"fmt"
	"math"
	"runtime"
	"strings"

	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// This file compiles rules to a seccomp filter. go-seccomp-bpf gives the syscall tables, but its
// policies compare all 64 bits of an argument, and the kernel ignores the upper half of an int:
// a rule against one pid or one ioctl could be passed by setting those bits.

// verdict is what the filter answers.
type verdict uint32

const (
	allow     verdict = unix.SECCOMP_RET_ALLOW
	askBroker verdict = unix.SECCOMP_RET_USER_NOTIF
	pretend   verdict = unix.SECCOMP_RET_ERRNO // succeed, having done nothing
	forbid            = pretend | verdict(unix.EPERM)
	absent            = pretend | verdict(unix.ENOSYS) // which makes programs fall back
)

func fail(errno unix.Errno) verdict { return pretend | verdict(errno) }

// rule gives a verdict on the named syscalls when all its conditions hold. The first rule that
// matches decides, and a syscall that none matches is allowed.
type rule struct {
	verdict    verdict
	syscalls   string // separated by spaces; those that this architecture lacks are left out
	conditions []condition
}

func on(syscalls string, v verdict, conditions ...condition) rule {
	return rule{verdict: v, syscalls: syscalls, conditions: conditions}
}

// condition tests the masked lower half of an argument.
type condition struct {
	argument    int
	mask, value uint32
	equal       bool
}

func masked(argument int, mask uint32, value int) condition {
	return condition{argument: argument, mask: mask, value: uint32(value), equal: true}
}

func is(argument, value int) condition           { return masked(argument, math.MaxUint32, value) }
func hasAny(argument int, bits uint32) condition { return not(masked(argument, bits, 0)) }

func not(c condition) condition {
	c.equal = !c.equal
	return c
}

// Offsets in struct seccomp_data, on a little-endian machine.
const (
	numberOffset    = 0
	archOffset      = 4
	argumentsOffset = 16
)

// newestSyscall is the last that the rules were written with in mind. Later ones look absent.
const newestSyscall = unix.SYS_OPEN_TREE_ATTR

// seccompStep is the supervisor's set-up step that loads a filter of these rules.
func seccompStep(rules []rule, flags int) (string, error) {
	program, err := compileFilter(rules)
	if err != nil {
		return "", err
	}
	raw, err := bpf.Assemble(program)
	if err != nil {
		return "", err
	}
	code, err := binary.Append(nil, binary.NativeEndian, raw)
	return fmt.Sprintf("seccomp %d %d %x", unix.SYS_SECCOMP, flags, code), err
}

func compileFilter(rules []rule) ([]bpf.Instruction, error) {
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		return nil, fmt.Errorf("there is no seccomp filter for %s, only for amd64 and arm64", runtime.GOARCH)
	}
	table, err := arch.GetInfo("")
	if err != nil {
		return nil, err
	}
	program := []bpf.Instruction{
		bpf.LoadAbsolute{Off: archOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: uint32(table.ID), SkipTrue: 1},
		bpf.RetConstant{Val: uint32(absent)},
		bpf.LoadAbsolute{Off: numberOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpLessOrEqual, Val: newestSyscall, SkipTrue: 1}, // x32 calls too
		bpf.RetConstant{Val: uint32(absent)},
	}
	for _, r := range rules {
		body := r.compile()
		for name := range strings.FieldsSeq(r.syscalls) {
			if number, ok := table.SyscallNames[name]; ok {
				program = append(program, bpf.JumpIf{Cond: bpf.JumpEqual, Val: uint32(number), SkipFalse: uint8(len(body))})
				program = append(program, body...)
			}
		}
	}
	return append(program, bpf.RetConstant{Val: uint32(allow)}), nil
}

// compile gives the code that returns the verdict, or goes on with the syscall number loaded.
func (r rule) compile() []bpf.Instruction {
	var code []bpf.Instruction
	for i, c := range r.conditions {
		test := bpf.JumpNotEqual
		if c.equal {
			test = bpf.JumpEqual
		}
		const conditionLength = 3
		pastVerdict := conditionLength*(len(r.conditions)-1-i) + 1
		code = append(code,
			bpf.LoadAbsolute{Off: uint32(argumentsOffset + 8*c.argument), Size: 4},
			bpf.ALUOpConstant{Op: bpf.ALUOpAnd, Val: c.mask},
			bpf.JumpIf{Cond: test, Val: c.value, SkipFalse: uint8(pastVerdict)},
		)
	}
	code = append(code, bpf.RetConstant{Val: uint32(r.verdict)})
	if len(r.conditions) > 0 {
		code = append(code, bpf.LoadAbsolute{Off: numberOffset, Size: 4})
	}
	return code
}
