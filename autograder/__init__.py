"""What an instructor needs: intake, roster, policy, gradebook, reports and exports."""
