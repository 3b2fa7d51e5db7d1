"""The first process inside a bubblewrap sandbox. When it ends, the kernel ends all the others.

It binds the ports at which the agent will look for the outside, hands those sockets out, and starts the agent with no
capability. It runs before every episode, so it imports only what is quick.
"""

import _signal as signal  # type: ignore[import-not-found]
import _socket
import _thread
import ctypes
import marshal
import os
import resource
import struct
import sys

from . import ports
from .meter import Meter, step_back

SIGNAL, SOCKET = b"!", b"?"
"""The requests from outside, each followed by a byte: the signal's number, or the address family."""

_CLONE_NEWUSER = 0x10000000
_BIND, _READ_ONLY_AGAIN = 0x1000, 0x1023
_LIBC = ctypes.CDLL(None, use_errno=True)


def main() -> None:
    """The arguments are two descriptors: the channel to twinyard, and the plan's file, which takes the cap passed."""
    channel_fd, plan_fd = map(int, sys.argv[1:])
    # The agent can send the first process only signals that it handles.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    channel = _socket.socket(fileno=channel_fd)
    for fd in (channel_fd, plan_fd):
        os.set_inheritable(fd, False)
    plan = marshal.loads(os.read(plan_fd, os.fstat(plan_fd).st_size))
    os.ftruncate(plan_fd, 0)
    try:
        if plan["root"]:
            _disown()
        _hand_out(channel, ports.listen(plan["ports"]))
    except OSError as error:
        sys.exit(f"twinyard: could not set up the sandbox: {error}")
    meter = Meter(plan["caps"], plan["folders"])
    if (agent := os.fork()) == 0:
        _become(plan["argv"], plan["environment"], plan["user"], plan["most_processes"])

    def end(status: int) -> None:
        os.pwrite(plan_fd, meter.breach.encode(), 0)
        os._exit(status)

    def watch() -> None:
        try:
            meter.watch()
        finally:
            end(128 + signal.SIGKILL)

    _thread.start_new_thread(_obey, (channel, agent))
    _thread.start_new_thread(watch, ())
    end(meter.outlast(agent))


def _disown() -> None:
    """To the kernel, root's agent is root: the owner of the machine's devices, and of the closed files in /proc."""
    for entry in os.scandir("/dev"):
        if not entry.is_symlink() and not entry.is_dir():
            _mount(None, entry.path, _READ_ONLY_AGAIN)
    for entry in os.scandir("/proc"):
        if entry.is_file(follow_symlinks=False) and not entry.stat().st_mode & 0o004:
            _mount(b"/dev/null", entry.path, _BIND)


def _mount(source: "bytes | None", target: str, flags: int) -> None:
    if _LIBC.mount(source, target.encode(), None, ctypes.c_ulong(flags), None):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), target)


def _hand_out(channel: _socket.socket, sockets: list[_socket.socket]) -> None:
    fds = struct.pack(f"{len(sockets)}i", *(sock.fileno() for sock in sockets))
    channel.sendmsg([SOCKET], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, fds)])
    for sock in sockets:
        sock.close()


def _become(argv: list[bytes], environment: dict[bytes, bytes], user: int, most_processes: int) -> None:
    """In a user namespace of its own, the agent has no power over the mounts, the network or this process."""
    try:
        os.setpgid(0, 0)
        step_back()
        if _LIBC.unshare(_CLONE_NEWUSER):
            raise OSError(ctypes.get_errno(), "no further user namespace can be made")
        for name, text in (("setgroups", "deny"), ("uid_map", f"{user} 0 1"), ("gid_map", f"{user} 0 1")):
            os.write(os.open(f"/proc/self/{name}", os.O_WRONLY), text.encode())
        # Only now does the limit count this namespace's processes, and not all of the user's.
        if most_processes and not 0 <= resource.getrlimit(resource.RLIMIT_NPROC)[1] < most_processes:
            resource.setrlimit(resource.RLIMIT_NPROC, (most_processes, most_processes))
        for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored, signal.SIG_DFL)
        os.execve(argv[0], argv, environment)
    except OSError as error:
        hint = " Its interpreter may lie outside the sandbox: see --mount." * isinstance(error, FileNotFoundError)
        os.write(2, b"twinyard: could not start %b: %b\n" % (argv[0], f"{error.strerror}.{hint}".encode()))
    finally:
        os._exit(126)


def _obey(channel: _socket.socket, agent: int) -> None:
    """The channel closes when twinyard is done with the agent, or is itself killed."""
    try:
        while request := channel.recv(2):
            if request[:1] == SOCKET:
                _hand_out(channel, [_socket.socket(request[1])])
                continue
            try:
                os.killpg(agent, request[1])
            except ProcessLookupError:
                os.kill(agent, request[1])
    finally:
        os._exit(128 + signal.SIGKILL)
