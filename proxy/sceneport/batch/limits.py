"""Every limit of size and time that a batch keeps."""

from sceneport_agent.limits import MB

FILE_S = 600.0  # to open one file, run the script and save, unless the user says otherwise
DEFAULT_WORKERS = 4  # at most, since each holds a scene in memory and perhaps a licence
WORKERS = 256  # on one machine
FILES_PER_HOST = 500  # after which it is renewed
GROWTH_MB = 500.0  # of a host's memory since its start, after which it is renewed
TIDY_S = 30.0  # for a host to put itself back after a file

SCRIPT_BYTES = 4 * MB
RECIPE_BYTES = 32 * MB
LIST_BYTES = 64 * MB  # of a file that lists scenes
OUTPUT_CHARS = 4000  # of what a script printed, kept in its row: the end
GROUPS = 200  # different results that a summary tells apart
FILES_IN_A_GROUP = 5  # that a summary names
OUTCOME_CHARS = 2000  # of a result, by which files are grouped
REMEMBERED_DAYS = 90  # after a script's last save, for which --resume knows its files without their report

CLUSTER_S = 30.0  # for the scheduler to answer; Dask's own settings limit connecting
NO_WORKERS_S = 120.0  # that a cluster may have no worker before the batch stops
BUNDLE_S = 1.0  # of work in one Dask task; quick files travel together, to share the task's cost
BUNDLE_FILES = 32
