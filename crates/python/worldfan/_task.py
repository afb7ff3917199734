"""A call in a process of its own, which a Dask worker can kill. It fails as the command does."""

import pickle
import sys

from worldfan._native import Job
from worldfan.errors import Error, InputError

if __name__ == "__main__":
    frames, league = pickle.load(sys.stdin.buffer)
    try:
        job = Job(sys.argv[1:], frames, None, league)
        while not job.wait(60_000):
            pass
        pickle.dump(job.take_answer(), sys.stdout.buffer)
    except Error as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
