"""Plans a run, and plays its batches in this process, in workers or on a cluster."""
