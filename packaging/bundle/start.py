"""The bundle's entry point."""

import multiprocessing

if __name__ == "__main__":
    multiprocessing.freeze_support()  # Workers are this same executable, and leave here.
    from colloc_gui.cli import main

    main(prog_name="colloc")
