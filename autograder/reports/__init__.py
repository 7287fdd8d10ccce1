"""What an instructor reads and hands back: grades.csv, the class report, feedback pages."""
