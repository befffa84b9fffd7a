"""What the checks and the benchmark share.

The modules here model signatures and targets, and reach firabi and other programs. The folders
hold the generators of inputs, the runners of programs, and the oracles that judge the results.
"""
