"""`hattr`, with every read of a task slowed by HATTR_TEST_DELAY seconds, and so every rerun."""

import os
import time

from hattr_core.annotation.database import Database
from hattr_core.cli import main

if __name__ == "__main__":
    read = Database.work

    def slowly(self, task_id):
        time.sleep(float(os.environ["HATTR_TEST_DELAY"]))
        return read(self, task_id)

    Database.work = slowly
    main()
