"""Learning environments: Gymnasium's `ShutTheBox-v0` for one player, and PettingZoo's `env`."""

try:
    import gymnasium

    from shutthebox.envs.rivals import env
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"shutthebox.envs needs {error.name}. Install the rl extra: "
        'run pip install ".[rl]" in the shutthebox folder.',
        name=error.name,
    ) from None

__all__ = ["env"]

gymnasium.register("ShutTheBox-v0", entry_point="shutthebox.envs.solo:SoloEnv")
