"""The simulator on screen: its progress, its report, its JSON and its plot."""
