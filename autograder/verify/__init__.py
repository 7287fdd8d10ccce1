"""Proving the course: its checks, handouts and sample programs must all agree."""
