"""Two service replicas, two workers and two runners under load, while their parts are killed. All on loopback."""
