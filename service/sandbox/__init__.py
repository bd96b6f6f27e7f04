"""Users' JavaScript, run by QuickJS in a child process that can be killed."""
