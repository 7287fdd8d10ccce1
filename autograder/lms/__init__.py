"""The learning management systems. A module here that defines `LMS = Lms(...)` adds one."""
