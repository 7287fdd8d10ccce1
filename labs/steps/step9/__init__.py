"""Step 9."""
