"""Tests that need more than the plain install are skipped without it, except in .ci/run."""

import os

import pytest


def need(present, reason):
    if not present and os.environ.get("CARDMATH_REQUIRE_ALL"):
        pytest.fail(reason)
    if not present:
        pytest.skip(reason)
