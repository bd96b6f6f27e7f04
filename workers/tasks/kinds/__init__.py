"""One module for each kind of job, with the `run` that `dispatch` lists for that kind."""
