"""One module for each engine, and `choice`, which gives a caller the right one."""
