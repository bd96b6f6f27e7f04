"""Two service replicas, two workers and two runners under load, while their parts die or hang. All on loopback."""
