"""Speed and memory targets, each a ratio measured side by side in one run."""
