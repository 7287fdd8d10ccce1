"""Windows' limits: a job object caps memory, forbids new processes, and dies with the parent."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from labs.checking.sandbox import limits

assert sys.platform == "win32"

_EXTENDED_LIMIT_INFORMATION = 9
_ACTIVE_PROCESS, _PROCESS_MEMORY, _NO_CRASH_DIALOG, _KILL_ON_JOB_CLOSE = 0x8, 0x100, 0x400, 0x2000
_PROCESS_TERMINATE, _PROCESS_SET_QUOTA = 0x1, 0x100
_INTERPRETER_MEMORY = 32 * limits.MEGABYTE


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("PerProcessUserTimeLimit", ctypes.c_int64),
        ("PerJobUserTimeLimit", ctypes.c_int64),
        ("LimitFlags", ctypes.c_uint32),
        ("MinimumWorkingSetSize", ctypes.c_size_t),
        ("MaximumWorkingSetSize", ctypes.c_size_t),
        ("ActiveProcessLimit", ctypes.c_uint32),
        ("Affinity", ctypes.c_size_t),
        ("PriorityClass", ctypes.c_uint32),
        ("SchedulingClass", ctypes.c_uint32),
    )


class _ExtendedLimits(ctypes.Structure):
    _fields_ = (
        ("BasicLimitInformation", _BasicLimits),
        ("IoInfo", ctypes.c_uint64 * 6),
        ("ProcessMemoryLimit", ctypes.c_size_t),
        ("JobMemoryLimit", ctypes.c_size_t),
        ("PeakProcessMemoryUsed", ctypes.c_size_t),
        ("PeakJobMemoryUsed", ctypes.c_size_t),
    )


@contextmanager
def limited(pid: int) -> Iterator[None]:
    """Hold the process in a job. It is killed when the block ends, or when this process does."""
    kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = ctypes.c_void_p
    wanted = _ExtendedLimits(ProcessMemoryLimit=limits.MEMORY + _INTERPRETER_MEMORY)
    wanted.BasicLimitInformation = _BasicLimits(
        LimitFlags=_ACTIVE_PROCESS | _PROCESS_MEMORY | _NO_CRASH_DIALOG | _KILL_ON_JOB_CLOSE,
        ActiveProcessLimit=1,
    )
    job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
    process = ctypes.c_void_p(kernel.OpenProcess(_PROCESS_TERMINATE | _PROCESS_SET_QUOTA, 0, pid))
    try:
        if not (
            kernel.SetInformationJobObject(
                job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(wanted), ctypes.sizeof(wanted)
            )
            and kernel.AssignProcessToJobObject(job, process)
        ):
            raise ctypes.WinError(ctypes.get_last_error())
        yield
    finally:
        kernel.CloseHandle(process)
        kernel.CloseHandle(job)
