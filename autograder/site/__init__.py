"""The lab as a static site. docs/architecture.md says how it works."""
