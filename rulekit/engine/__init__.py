"""The Python back end: it steps a Program, and tracks what each seat sees and knows."""
