"""Turns a journey's test into a monitor, and tries whether it can be one."""
