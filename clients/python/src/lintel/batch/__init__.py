"""The command `python -m lintel.batch`, which needs the extra `lintel[batch]`.

It runs the program `lintel batch` on a Dask cluster, and copies files to and from
object stores. The program builds the scenes, judges which are unchanged, and writes
their report lines. Start reading at `_job.py`. The package has no public names.
"""
