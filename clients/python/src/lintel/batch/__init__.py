"""`python -m lintel.batch`: `lintel batch` on a Dask cluster, with fsspec addresses.

It is a command, and has nothing to import. It needs the extra `lintel[batch]`.
"""
