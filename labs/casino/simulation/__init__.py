"""Playing many rounds: on the readable engine, or on a numba kernel that is held to it."""
