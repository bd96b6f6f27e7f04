"""What Wayline asks of the machine that it runs on: settings, programs and files."""
