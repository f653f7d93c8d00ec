"""Work for spawned processes, which must be able to import it."""

import os
import time

from colloc_gui.common.errors import InputError


def answer(progress):
    progress.publish(21)
    return 42


def refuse(progress):
    raise InputError("file.txt", "no", 3)


def hang(progress):
    progress.report("Waiting")
    progress.publish(os.getpid())
    time.sleep(600)


def die(progress):
    os._exit(9)
