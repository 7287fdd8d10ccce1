from hypothesis import settings

# Property tests are seeded, so that a failure repeats, and untimed, so that a busy machine passes.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
