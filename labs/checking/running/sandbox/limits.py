"""What one child may use. Parent and child both read this, so it imports nothing."""

MEGABYTE = 1 << 20

MEMORY = 256 * MEGABYTE  # on top of what the child holds when it starts
FILE_SIZE = 4 * MEGABYTE
SCRATCH_SIZE = 32 * MEGABYTE
SCRATCH_FILES = 1000
OPEN_FILES = 64
THREADS = 256
LINE = 32 * MEGABYTE  # room for the largest result that values/codec.py packs
CPU_SECONDS = 300  # only ever reached by a child that has outlived its parent
STACK = 9 * MEGABYTE  # for a compiled program: the usual 8, and room to say that they are used up

COMPILER_MEMORY = 1024 * MEGABYTE
COMPILER_FILE_SIZE = 12 * MEGABYTE
COMPILER_CPU_SECONDS = 30

UNCONFINED = "VEGAS_LABS_UNCONFINED"
SCRATCH_PREFIX = "vegas-labs-"
USER = "student"  # whoever really runs the check
READY = b"vegas-labs: ready"
BROKEN = 70  # the exit code of a child whose program has broken our code in it
HOME_VARIABLES = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP")  # all name the scratch folder
