"""The calls that utils/intrinsics.py makes, and what the standard says each must give."""
