"""Step 7."""
