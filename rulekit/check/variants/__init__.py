"""What is checked between a variant and the files that it extends."""
