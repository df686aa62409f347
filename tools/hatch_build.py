"""Put notebooks/cardlessons at the top of the wheel. An editable install finds it where it is."""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Content(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            build_data["force_include"]["notebooks/cardlessons"] = "cardlessons"
