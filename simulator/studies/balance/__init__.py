"""The parts of a balance study, which `report` and `explain` put together."""
