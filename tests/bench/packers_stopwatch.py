"""Runs its arguments as a command and prints the wall seconds, CPU seconds and peak KiB that it took.

A child's peak memory starts from that of its parent, so the parent has to be this small.
"""
import os
import sys
import time

discard_output = (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)
start = time.perf_counter()
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=[discard_output])
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
