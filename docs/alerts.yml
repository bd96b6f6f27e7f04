# Prometheus rules for monitors. Wayline can also page by itself; these are for teams whose alerts live in Prometheus.
# The scrape job's name must hold "wayline". The rule about zones needs metricLabels = ["zone"] in wayline.toml.
groups:
  - name: wayline
    rules:
      # Each of these records a kind of trouble once for all replicas. While no replica can be scraped, it keeps what
      # it last knew, so that an outage of the service resolves no alert. An error between failures does not end them.
      - record: wayline:monitor_failed
        expr: >
          max without (instance) (wayline_monitor_up == 0 unless wayline_monitor_error == 1)
          or (wayline:monitor_failed and max without (instance) (wayline_monitor_up == 0))
          or (wayline:monitor_failed unless on (job) up == 1)

      - record: wayline:monitor_error
        expr: >
          max without (instance) (wayline_monitor_error == 1)
          or (wayline:monitor_error unless on (job) up == 1)

      # The age of a run is taken at the scrape, not now, so that a slow scrape does not make a quick monitor late.
      # One that has never run counts from its deployment.
      - record: wayline:monitor_overdue_seconds
        expr: >
          min without (instance) (
            timestamp(wayline_monitor_interval_seconds)
            - (wayline_monitor_last_run_timestamp_seconds or wayline_monitor_deployed_timestamp_seconds)
            - 3 * wayline_monitor_interval_seconds
            - (wayline_monitor_longest_run_seconds or 0 * wayline_monitor_interval_seconds)
          ) > 0
          or (wayline:monitor_overdue_seconds unless on (job) up == 1)

      - record: wayline:runner_overloaded
        expr: >
          max without (instance) (wayline_runner_load > 1)
          or (wayline:runner_overloaded unless on (job) up == 1)

      # A monitor that loses its last runner loses its other series too, and with them its alerts.
      - record: wayline:monitor_without_runner
        expr: >
          max without (instance) (wayline_monitor_runners == 0)
          or (wayline:monitor_without_runner unless on (job) up == 1)

      - alert: MonitorFailingInTwoZones
        expr: count by (job, monitor, owner) (count by (job, monitor, owner, zone) (wayline:monitor_failed)) >= 2
        for: 10m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.monitor }} has not passed in {{ $value }} zones for 10 minutes"

      - alert: MonitorFailing
        expr: wayline:monitor_failed
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.monitor }} has failed on {{ $labels.runner }} for 10 minutes"

      - alert: MonitorBroken
        expr: wayline:monitor_error
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.monitor }} cannot run on {{ $labels.runner }}: its script or the runner is at fault"

      - alert: MonitorNotRunning
        expr: wayline:monitor_overdue_seconds
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.monitor }} has had no run on {{ $labels.runner }} for three intervals"

      - alert: MonitorHasNoRunner
        expr: wayline:monitor_without_runner
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "No runner has {{ $labels.monitor }}"

      - alert: RunnerOverloaded
        expr: wayline:runner_overloaded
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.runner }} has more monitors than it can be sure to run"

      # A replica still answers scrapes while its database is full or read-only, but with the last results that it has.
      - alert: WaylineCannotStoreResults
        expr: max by (job) (wayline_server_up{server="postgres"}) == 0
        for: 3m
        labels:
          severity: critical
        annotations:
          summary: "No replica of Wayline can write to its database, so no failure is noticed"

      - alert: WaylineCannotPage
        expr: max without (instance) (wayline_notifications_undelivered > 0 and wayline_notifications_waiting > 0)
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "Wayline's notifications do not reach the channel {{ $labels.channel }}"

      # Service discovery drops the replicas that are gone, and then there is no `up` at all.
      - alert: WaylineDown
        expr: max by (job) (up{job=~".*wayline.*"}) == 0 or absent(up{job=~".*wayline.*"})
        for: 3m
        labels:
          severity: critical
        annotations:
          summary: "No replica of Wayline can be scraped, so its other alerts stand still"
