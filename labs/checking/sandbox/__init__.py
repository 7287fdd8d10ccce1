"""Child processes for untrusted programs, and their confinement. See docs/confinement.md."""
