"""Results as sentences and as CSV files."""
