"""What `benchmarks.py` measures, a module for each subject."""
