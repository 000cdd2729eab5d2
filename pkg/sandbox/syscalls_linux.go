package sandbox

import (
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

const (
	namespaceFlags = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWNET | unix.CLONE_NEWPID |
		unix.CLONE_NEWIPC | unix.CLONE_NEWUTS | unix.CLONE_NEWCGROUP
	createFlags = unix.O_CREAT | unix.O_TMPFILE&^unix.O_DIRECTORY

	socketTypeMask   = 0xf
	ioctlFamilyMask  = 0xff00
	terminalIoctls   = 'T' << 8
	ioprioWhoProcess = 1

	signalSyscalls = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo"
)

// commonRules hold for both kinds.
func commonRules() []rule {
	return []rule{
		// Ways to regain capabilities, and parts of the kernel that no agent needs.
		on("unshare setns mount umount2 pivot_root open_tree open_tree_attr move_mount fsopen fspick "+
			"mount_setattr bpf perf_event_open userfaultfd keyctl add_key request_key syslog "+
			"quotactl quotactl_fd", forbid),
		on("clone", forbid, hasAny(0, namespaceFlags)),
		on("seccomp", forbid, hasAny(1, unix.SECCOMP_FILTER_FLAG_NEW_LISTENER)),
		on("ioctl", forbid, is(1, unix.TIOCSTI)),
		on("ioctl", forbid, is(1, unix.TIOCLINUX)),
		// A filter cannot see what these are asked to do.
		on("clone3 openat2 io_uring_setup io_setup", absent),
		// Memory that belongs to no process, and that without a namespace is the host's.
		on("memfd_create memfd_secret shmget shmat shmctl semget semop semtimedop semctl "+
			"msgget msgsnd msgrcv msgctl mq_open mq_unlink", absent),

		// Control over other processes, the supervisor among them.
		on("ptrace process_vm_readv process_vm_writev pidfd_getfd", forbid),
		on("prlimit64 sched_setaffinity sched_setattr sched_setparam sched_setscheduler", forbid, not(is(0, 0))),
		on("setpriority ioprio_set", forbid, not(is(1, 0))),
		on("setpriority", forbid, not(is(0, unix.PRIO_PROCESS))),
		on("ioprio_set", forbid, not(is(0, ioprioWhoProcess))),
		on("fcntl", forbid, is(1, unix.F_SETLEASE)), // a lease stalls whoever opens the file

		// Ways to have the kernel send SIGCONT later, and so to slip out of a Pause.
		on("timer_create", absent),
		on("fcntl", forbid, is(1, unix.F_SETSIG)),
		on("prctl", forbid, is(0, unix.PR_SET_PDEATHSIG), is(1, int(unix.SIGCONT))),
		on("clone", forbid, masked(0, unix.CSIGNAL, int(unix.SIGCONT))),

		// A setuid file left in the workspace would lend its owner's rights to whoever runs it.
		on("chmod fchmod creat mknod", forbid, hasAny(1, unix.S_ISUID)),
		on("fchmodat fchmodat2 mknodat", forbid, hasAny(2, unix.S_ISUID)),
		on("open", forbid, hasAny(1, createFlags), hasAny(2, unix.S_ISUID)),
		on("openat", forbid, hasAny(2, createFlags), hasAny(3, unix.S_ISUID)),
	}
}

// bwrapRules refuse the socket families that a network namespace may not contain, such as vsock.
func bwrapRules() []rule {
	return []rule{
		on("socket socketpair", fail(unix.EAFNOSUPPORT),
			not(is(0, unix.AF_UNIX)), not(is(0, unix.AF_INET)), not(is(0, unix.AF_INET6)), not(is(0, unix.AF_NETLINK))),
	}
}

// landlockRules close what Landlock, at this version, leaves open.
func landlockRules(abi, supervisor int) []rule {
	return slices.Concat(socketRules(abi), signalRules(abi, supervisor), metadataRules())
}

// socketRules allow plain TCP, whose connect Landlock checks, and Unix sockets where it checks those.
func socketRules(abi int) []rule {
	rules := []rule{
		on("socket", allow, is(0, unix.AF_INET), masked(1, socketTypeMask, unix.SOCK_STREAM), is(2, 0)),
		on("socket", allow, is(0, unix.AF_INET), masked(1, socketTypeMask, unix.SOCK_STREAM), is(2, unix.IPPROTO_TCP)),
		// A datagram pair could still send to any address.
		on("socketpair", allow, is(0, unix.AF_UNIX), masked(1, socketTypeMask, unix.SOCK_STREAM)),
		on("socketpair", allow, is(0, unix.AF_UNIX), masked(1, socketTypeMask, unix.SOCK_SEQPACKET)),
		// Fast Open connects without connect, and listen binds without bind.
		on("sendto sendmmsg", forbid, hasAny(3, unix.MSG_FASTOPEN)),
		on("sendmsg", forbid, hasAny(2, unix.MSG_FASTOPEN)),
		on("listen", askBroker),
	}
	if abi >= abiUnixSockets {
		rules = append(rules, on("socket socketpair", allow, is(0, unix.AF_UNIX)))
	}
	return append(rules, on("socket socketpair", fail(unix.EAFNOSUPPORT)))
}

// signalRules keep signals from the supervisor, which shares the domain, and from the host.
func signalRules(abi, supervisor int) []rule {
	rules := []rule{
		on(signalSyscalls, forbid, is(0, supervisor)),
		on("kill", forbid, is(0, -supervisor)),
		on("kill", forbid, is(0, -1)),
		on("pidfd_send_signal", absent),
		on("fcntl", forbid, is(1, unix.F_SETOWN)),
		on("fcntl", forbid, is(1, unix.F_SETOWN_EX)),
	}
	if abi < abiScopes {
		rules = append(rules, on(signalSyscalls, askBroker, not(is(0, 0))))
	}
	return rules
}

// metadataRules guard what Landlock lets the owner of any file do to it.
func metadataRules() []rule {
	rules := []rule{
		on("chmod fchmod fchmodat utimensat", askBroker),
		on("fchmodat2 utime utimes futimesat inotify_init inotify_init1 fanotify_init", absent),
		on("setxattr lsetxattr fsetxattr setxattrat removexattr lremovexattr fremovexattr removexattrat",
			fail(unix.EOPNOTSUPP)),
		on("ioctl", fail(unix.ENOTTY), not(masked(1, ioctlFamilyMask, terminalIoctls))),
	}
	// Tools that copy files give them the owner that they already have.
	for syscalls, owner := range map[string]int{"chown fchown lchown": 1, "fchownat": 2} {
		rules = append(rules,
			on(syscalls, forbid, not(is(owner, -1)), not(is(owner, os.Geteuid()))),
			on(syscalls, forbid, not(is(owner+1, -1)), not(is(owner+1, os.Getegid()))),
			on(syscalls, pretend),
		)
	}
	return rules
}
