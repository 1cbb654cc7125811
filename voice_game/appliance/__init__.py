"""Running unattended on a Pi: the service, its watchdog and the doctor."""
