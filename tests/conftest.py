from hypothesis import settings

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=80)
settings.load_profile("quick")
