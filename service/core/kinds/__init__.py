"""The kinds of job, of request to a runner and of event. Their names are stored and sent, so a name never changes."""
