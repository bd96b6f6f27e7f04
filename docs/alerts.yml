# Prometheus alert rules for monitors. The first needs metricLabels = ["zone"] under [monitors] in wayline.toml.
groups:
  - name: wayline
    rules:
      - alert: MonitorFailingInTwoZones
        expr: count by (job, monitor, owner) (count by (job, monitor, owner, zone) (wayline_monitor_up == 0)) >= 2
        for: 10m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.monitor }} has not passed in {{ $value }} zones for 10 minutes"

      - alert: MonitorNotRunning
        # One that has never run counts from its deployment.
        expr: >
          time() - (wayline_monitor_last_run_timestamp_seconds or wayline_monitor_deployed_timestamp_seconds)
          > 3 * wayline_monitor_interval_seconds
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.monitor }} has had no run on {{ $labels.runner }} for three intervals"

      - alert: RunnerOverloaded
        expr: wayline_runner_load > 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.runner }} has more monitors than it can be sure to run"
