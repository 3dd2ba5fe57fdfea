"""Players that a spec such as `mcts:seconds=1` describes."""
