"""Sends a message to a webhook, to PagerDuty, or through Apprise. Nothing here knows of the database."""
