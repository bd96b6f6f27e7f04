"""The browser engine. Start at `script_run.run_script` for a whole script, or `session.Session` for fragments."""
